"""Forms and accounts, where it takes several web processes or both databases."""

import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import httpx
import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher

from tests.samples.stored import contents
from tests.service.filling import hidden_fields

pytestmark = pytest.mark.slow

PHRASE = "a long phrase"
SIGN_IN = """
from django.test import Client
for typed, name in [("Émile", "Émile"), ("émile", "émile"), ("éMILE", "Émile")]:
    browser = Client()
    browser.post("/accounts/login/", {"username": typed, "password": f"{name}'s own"})
    print(browser.get("/api/v1/account/").json()["name"])
"""


def browser_at(arena):
    """Cookies ignore the port, so it is the same browser to any other server here."""
    return httpx.Client(base_url=arena.url, timeout=120, trust_env=False)


def at_once(requests):
    start = threading.Barrier(len(requests))
    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(lambda send: (start.wait(60), send())[1], requests))


def test_requests_at_once_to_two_servers(make_arena, stack):
    one = make_arena(**stack, ARENA_SIGNUPS_PER_DAY="3").start("--only", "web")
    shared = {"ARENA_DATA_DIR": one.environment["ARENA_DATA_DIR"], "ARENA_SIGNUPS_PER_DAY": "3"}
    servers = [one, make_arena(**stack, **shared).start("--only", "web")] * 2

    def sends(browser, server, path, fields):
        request = browser.build_request("POST", server.url + path, data=fields)
        return partial(browser.send, request)

    def signing_up(browser, name):
        typed = {"username": name, "password1": PHRASE, "password2": PHRASE}
        return "/accounts/signup/", hidden_fields(browser.get("/accounts/signup/")) | typed

    with browser_at(one) as browser:
        form = signing_up(browser, "ada")
        answers = at_once([sends(browser, server, *form) for server in servers])
        assert len({(answer.status_code, answer.cookies["sessionid"]) for answer in answers}) == 1

        cup = {"name": "cup", "game": "golf", "seats": 2, "deals": 1}
        form = "/tournaments/new/", hidden_fields(browser.get("/tournaments/new/")) | cup
        answers = at_once([sends(browser, server, *form) for server in servers])
        assert {answer.headers["Location"] for answer in answers} == {"/tournaments/1/"}

        forms = [signing_up(browser, name) for name in "bcde"]
        answers = at_once([sends(browser, s, *f) for s, f in zip(servers, forms, strict=True)])
        assert sorted(answer.status_code for answer in answers) == [302, 302, 429, 429]
    assert one.sql("SELECT count(*) FROM arena_tournament") == [(1,)]


def test_names_that_differ_only_in_case_survive_an_upgrade_and_a_restore(make_arena, postgres):
    old = make_arena()
    data = contents.place_database(contents.RELEASES[0], old)
    with closing(sqlite3.connect(data / "arena.sqlite3")) as database, database:
        people = database.execute("SELECT id FROM arena_user WHERE username != 'house' ORDER BY id")
        for (key,), name in zip(people.fetchall(), ("Émile", "émile"), strict=False):
            password = PBKDF2PasswordHasher().encode(f"{name}'s own", "salt", iterations=1)
            change = "UPDATE arena_user SET username = ?, password = ? WHERE id = ?"
            database.execute(change, (name, password, key))
    old.run("backup", "before.backup")  # at that release's migrations
    old.run("user", "émile")  # which upgrades it
    old.run("backup", "after.backup")

    arenas = [old]
    for backup in ("before", "after"):
        # As a usual server's, this database knows that É is the capital of é.
        url = postgres.new_database()
        name = url.rpartition("/")[2]
        make_arena(DATABASE_URL=url).sql(
            f"CREATE DATABASE {name}_utf8 TEMPLATE template0 LOCALE 'C.UTF-8'"
        )
        arenas.append(make_arena(DATABASE_URL=f"{url}_utf8"))
        assert arenas[-1].sql("SELECT lower('É')") == [("é",)]
        arenas[-1].run("restore", old.folder / f"{backup}.backup")
    for arena in arenas:
        signed_in = arena.run("manage", "shell", "-v0", "-c", SIGN_IN).stdout.split()
        assert signed_in == ["Émile", "émile", "Émile"]
