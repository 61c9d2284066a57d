"""Axe's checks of a page as it stands."""

from functools import cache

from axe_playwright_python.sync_playwright import Axe

# A new size or colour scheme takes a frame to settle, and axe would see half of each.
# Only violations are brought back, since the passes take longer to send than to find.
_CHECK = """async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    const {violations} = await axe.run({resultTypes: ['violations']});
    return violations.map(({nodes: [node]}) => `${node.html.slice(0, 99)}: ${node.failureSummary}`);
}"""


@cache
def _script():
    return Axe().axe_script


def violations(page):
    """The first breach of each rule, at any level of impact."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(_script())
    return page.evaluate(_CHECK)
