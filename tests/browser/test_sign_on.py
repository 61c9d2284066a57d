"""Single sign-on in a browser, against a real provider."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.live.servers import Arena
from tests.sign_on_provider import running_provider

pytestmark = pytest.mark.slow

PASSWORD = "plum-cake-harbour"


@pytest.fixture(scope="module")
def provider():
    with running_provider() as running:
        for name in ("ann", "bob"):
            running.knows(name, email=f"{name}@example.edu", email_verified=True)
        yield running


@pytest.fixture(scope="module")
def arena(tmp_path_factory, provider):
    server = Arena(
        tmp_path_factory.mktemp("arena"),
        ARENA_SIGNUP="invite",
        ARENA_OIDC_ISSUER=provider.url,
        ARENA_OIDC_CLIENT_ID="arena",
        ARENA_OIDC_CLIENT_SECRET="hush",
        ARENA_OIDC_NAME="Example University",
    )
    # Another site than the provider's, so that the browser applies its rules for cookies.
    server.url = server.environment["ARENA_PUBLIC_URL"] = f"http://localhost:{server.port}"
    server.environment.pop("AUTHLIB_INSECURE_TRANSPORT")
    try:
        yield server.start("--only", "web")
    finally:
        server.kill()


@pytest.fixture
def browser_options():
    return {"viewport": {"width": 390, "height": 800}}


def sign_on(page, subject, button="Authorize"):
    page.get_by_role("button", name="Sign in with Example University").click()
    page.get_by_placeholder("sub").fill(subject)
    page.get_by_role("button", name=button).click()


def from_the_menu(page, name):
    page.get_by_role("button", name="Menu").click()
    page.locator("#menu").get_by_text(name).click()


def sign_out(page):
    page.goto("/accounts/")  # a contest's page could look for news too late, and get a 404
    from_the_menu(page, "Sign out")


def check_page(page, heading):
    expect(page.get_by_role("heading", name=heading)).to_be_visible()
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_class_signs_on(arena, page):
    api = arena.client("teacher", admin=True)
    deadline = (datetime.now(UTC) + timedelta(days=1)).isoformat()
    terms = {"name": "Autumn cup", "game": "expoker", "deadline": deadline, "private": True}
    contest = f"contests/{api.post('contests/', json=terms).json()['id']}/"
    roster = "Name,Email\nAnn Example,ann@example.edu\nBob Example,bob@example.edu\n"
    api.post(f"{contest}roster/", files={"file": ("class.csv", roster)})
    bob, link = api.get(f"{contest}links/").text.splitlines()[2].split(",")[-2:]

    page.goto(f"/accounts/login/?next=/{contest}")
    sign_on(page, "ann", "Deny")
    expect(page.get_by_text("The sign-in was cancelled")).to_be_visible()
    check_page(page, "Sign in")
    page.goto(f"/accounts/login/?next=/{contest}")
    sign_on(page, "ann")
    check_page(page, "I am new here")
    page.get_by_role("button", name="Continue").click()
    expect(page.get_by_role("heading", name="Autumn cup")).to_be_visible()
    sign_out(page)

    page.goto(link)
    for field in ("new_password1", "new_password2"):
        page.locator(f"[name={field}]").fill(PASSWORD)
    page.get_by_role("button", name="Save and sign in").click()
    sign_out(page)
    from_the_menu(page, "Sign in")
    sign_on(page, "bob")
    check_page(page, "I never chose a password")
    page.get_by_label("Username").fill(bob)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Connect it").click()
    expect(page.get_by_text("From now on, sign in with Example University")).to_be_visible()

    page.goto("/accounts/")
    check_page(page, "Single sign-on")
    expect(page.get_by_text("opens this account, for bob@example.edu")).to_be_visible()
