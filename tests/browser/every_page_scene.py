"""An arena with something behind every page, with eight seats and the longest names."""

from datetime import UTC, datetime, timedelta

from bots import starter
from engine.games import GAMES
from tests.engine.similar import SOLUTIONS
from tests.live.servers import wait_for
from tests.live.test_whole_job import checked, house_bots

NAME = "n" * 150
LONG = "W" * 58
SOURCE = "def act(view):\n    print(view.phase)\n    return view.legal[-1]\n"
TERMS = {"name": LONG, "game": "skyjo", "seats": 8, "deals": 1}


def made(api, path, **sent):
    return api.post(path, **sent).raise_for_status().json()


def tomorrow():
    return (datetime.now(UTC) + timedelta(days=1)).isoformat()


def public_pages(api):
    files = [SOURCE] * 6 + ["act = 1 +"]
    bots = [
        made(api, "bots/", data={"name": f"{LONG}{n % 6}", "game": "skyjo"}, files={"file": file})
        for n, file in enumerate(files)
    ]
    for bot in bots:
        checked(api, bot["id"])
    field = [bot["id"] for bot in bots[:6]] + house_bots(api, "skyjo")
    made(api, "tournaments/", json=TERMS | {"bots": [field[0], *field[-2:]], "seats": 2})
    wait_for(lambda: api.get("leaderboards/skyjo/").json()["count"] == 3, "the home page's board")
    cup = made(api, "tournaments/", json=TERMS | {"bots": field, "repeat": "weekly"})["id"]
    wait_for(lambda: api.get(f"tournaments/{cup}/").json()["status"] == "finished", "the cup")
    later = api.get("tournaments/", params={"status": "scheduled"}).json()["results"][0]["id"]
    made(api, f"bots/{field[0]}/versions/", files={"file": starter("skyjo")})
    made(api, f"bots/{field[0]}/versions/1/publish/")
    api.patch(f"bots/{field[0]}/", json={"description": LONG}).raise_for_status()
    wait_for(lambda: '"verdict":"better"' in api.get(f"bots/{field[0]}/").text, "the verdict")
    match = api.get("matches/", params={"tournament": cup}).json()["results"][0]["id"]
    house = api.get("bots/", params={"game": "golf", "owner": "house"}).json()["results"]
    [expert] = [bot["id"] for bot in house if bot["name"] == "expert"]
    return [
        "leaderboards/skyjo/?seats=8",
        f"bots/new/?from={expert}",  # which has several files
        "bots/new/",
        *(f"bots/{field[0]}/{page}" for page in ("", "versions/1/", "delete/")),
        *(f"tournaments/{page}" for page in (f"{cup}/", f"{later}/", f"{later}/cancel/")),
        f"matches/{match}/",
        *(f"play/{game}/" for game in GAMES),
        "play/skyjo/?new",
        "play/skyjo/review/",
    ]


def contest_pages(api, rival):
    terms = TERMS | {"deadline": tomorrow(), "team_size": 2, "private": False}
    contest = f"contests/{made(api, 'contests/', json=terms)['id']}/"
    made(api, f"{contest}roster/", files={"file": ("r.csv", f"name\n{LONG}\n")})
    for entrant in (rival, api):
        place = made(entrant, f"{contest}join/")["id"]
        entry = made(entrant, f"{contest}entry/", files={"file": SOLUTIONS["worst_first"]})
        checked(entrant, entry["bot"])
    made(api, f"{contest}comparison/")
    wait_for(lambda: api.get(f"{contest}similar/").json()["count"], "the copied pair")
    made(api, f"{contest}grading/bots/", data={"name": LONG}, files={"file": SOURCE})
    milestone = {"kind": "beats", "opponent": "random", "percent": 80, "points": 30}
    api.patch(f"{contest}grading/", json={"milestones": [milestone]}).raise_for_status()
    made(api, f"{contest}entrants/{place}/disqualify/", json={"reason": LONG})
    made(api, f"{contest}entrants/{place}/reinstate/")
    return [f"{contest}{page}" for page in ("", "manage/", "practice/", f"grading/{place}/")]


def course_pages(api):
    description = f"# {LONG}\n\n{LONG}|{LONG}\n-|-:\n`{LONG}`|[link](/)\n\n    {LONG}"
    course = made(api, "courses/", json={"name": LONG, "description": description})["id"]
    made(api, "contests/", json=TERMS | {"deadline": tomorrow(), "course": course})
    made(api, f"courses/{course}/staff/invitations/", json={"role": "assistant", "note": LONG})
    roster = f"name,email,section\n{LONG},{LONG}@example.org,{LONG}\n"
    made(api, f"courses/{course}/roster/", files={"file": ("r.csv", roster)})
    return [f"courses/{course}/"]


def fill(arena):
    """Gives the pages to begin with. The others are linked from them."""
    api = arena.client(NAME, admin=True)
    paths = [*public_pages(api), *contest_pages(api, arena.client("rival")), *course_pages(api)]
    paths += ["docs/games/expoker/", "accounts/login/", "accounts/signup/", "accounts/forgotten/"]
    paths += ["accounts/email/", "accounts/reset/Mg/wrong-token/"]
    return ["/", *(f"/{path}" for path in paths)]
