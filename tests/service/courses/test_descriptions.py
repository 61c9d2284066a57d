"""Descriptions in Markdown: what they become, and what they can never become."""

import random
from html.parser import HTMLParser

import pytest

from arena.models import Tournament
from arena.services.common import descriptions
from arena.services.common.refusals import RefusalError
from tests.service.courses.term import Term
from tests.service.shortcuts import JSON, Clock, as_shown, soon
from tests.service.world import refusal_in

REL = 'rel="nofollow ugc noreferrer"'
TAGS = "a blockquote br code div em h2 h3 h4 h5 h6 hr li ol p pre s strong table tbody td th thead"


def tags_in(html):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("# Task", "<h2>Task</h2>"),
        ("**Beat** `steady`", "<p><strong>Beat</strong> <code>steady</code></p>"),
        ("[rules](/docs/)", f'<p><a href="/docs/" {REL}>rules</a></p>'),
        ("[ask](mailto:a@example.org)", f'<p><a href="mailto:a@example.org" {REL}>ask</a></p>'),
        ("![a](https://example.org/a)", f'<p><a href="https://example.org/a" {REL}>a</a></p>'),
        ("[![a](/a.png)](/b)", f'<p><a href="/b" {REL}>a</a></p>'),
        ("<script>a()</script>", "<p>&lt;script&gt;a()&lt;/script&gt;</p>"),
        ("[a](javascript:a)", "<p>[a](javascript:a)</p>"),
        ("[a](JaVa&#115;cript:a)", "<p>[a](JaVascript:a)</p>"),
        ("[a](data:image/png;base64,AA)", "<p>[a](data:image/png;base64,AA)</p>"),
        ("<ms-word:open>", "<p>&lt;ms-word:open&gt;</p>"),
    ],
)
def test_what_markdown_becomes(text, html):
    assert descriptions.as_html(text) == f"{html}\n"


def test_no_mixture_makes_a_tag_an_attribute_or_an_address_that_is_not_allowed():
    pieces = [
        *"[]()!<>\"'`*#|:\\ \n\t",
        "](",
        "![a](",
        "[a]: ",
        "[a]",
        "javascript:",
        "java\tscript:",
    ]
    pieces += ["<img src=x onerror=a>", "https://example.org", "&#x6a;", "a|b\n:-|-:\n", "```"]
    chance, seen = random.Random(1), set()
    for _ in range(1500):
        for tag, attributes in tags_in(descriptions.as_html("".join(chance.choices(pieces, k=14)))):
            seen.add(tag)
            assert tag in f"{TAGS} tr ul".split()
            assert set(attributes) <= {"href", "rel", "title", "class", "tabindex", "start"}
            assert not attributes.get("href", "").lower().startswith("javascript:")
    assert {"a", "table", "pre"} <= seen


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a" * 20_001, "may have 20,000 characters, and this has 20,001"),
        (f"[a]: /{'a' * 1000}\n\n" + "[a] " * 101, "too many links"),
        ("|a" * 100 + "\n" + "|-" * 100 + "\n" + "a\n" * 100, "table cells"),
    ],
    ids=["long", "one address many times", "empty cells"],
)
def test_too_much_is_refused(text, cause):
    with pytest.raises(RefusalError, match=cause):
        descriptions.clean(text)


def test_a_browsers_line_ends_do_not_count_and_indented_code_stays():
    assert descriptions.clean("\ufeff    code\r\n" + "a\r\n" * 9000) == "    code" + "\na" * 9000


def test_courses_contests_and_tournaments_show_theirs_and_keep_it_when_changed(world):
    term = Term(world, students=[])
    api, browser = term.api("teacher"), term.browser("teacher")
    tournament = world.tournament(term.teacher, starts_at=soon(days=1))
    text = "Beat **steady**.\n\n<i>raw</i>"
    for thing in (term.course, term.contest(), tournament):
        page = thing.get_absolute_url()
        assert api.patch(f"/api/v1{page}", {"description": text}, JSON).status_code == 200
        too_long = api.patch(f"/api/v1{page}", {"description": "a" * 20_001}, JSON)
        assert list(too_long.json()) == ["description"]
        unchanged = as_shown(browser, f"{page}edit/")
        assert refusal_in(browser.post(f"{page}edit/", unchanged)) == ""
        assert api.get(f"/api/v1{page}").json()["description"] == text
        shown = browser.get(page).text
        assert "<strong>steady</strong>.</p>\n<p>&lt;i&gt;raw&lt;/i&gt;</p>" in shown


def test_a_recurring_tournament_hands_its_description_on(world, monkeypatch):
    world.tournament(world.user("ann"), description="Weekly", repeat="weekly")
    Clock(monkeypatch).go_to(soon(seconds=1))
    world.tick()
    assert list(Tournament.objects.values_list("description", flat=True)) == ["Weekly"] * 2
