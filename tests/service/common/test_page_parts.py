"""Small parts that several pages share."""

import re

from arena.web.common.templating import with_code
from tests.service.courses.term import Term
from tests.service.shortcuts import body


def tabs_of(page):
    """Each tab's address, and whether it is marked as the current one."""
    found = re.search(r'<nav class="tabs".*?</nav>', body(page).decode(), re.DOTALL)
    links = re.findall(r'href="([^"]*)"( aria-current)?', found[0] if found else "")
    return {address: bool(mark) for address, mark in links}


def test_each_staff_page_leads_to_the_others_and_marks_itself(world):
    term = Term(world, students=["ann"])
    assistant = term.browser("assistant")
    for first, count in [(term.page, 4), (f"/contests/{term.contest().pk}/manage/", 5)]:
        pages = list(tabs_of(assistant.get(first)))
        assert len(pages) == count
        for page in pages:
            assert tabs_of(assistant.get(page)) == {other: other == page for other in pages}
    assert tabs_of(term.browser("ann").get(term.page)) == {}


def test_backticks_become_code_and_nothing_else_becomes_markup():
    assert with_code("<b> `a <i>` `") == "&lt;b&gt; <code>a &lt;i&gt;</code> `"
