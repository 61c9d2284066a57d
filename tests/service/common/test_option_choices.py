"""An option with choices, in the API, the forms and the upload check."""

from arena.models import Play
from tests.service.world import refusal_in

JSON = "application/json"
SIX_ONLY = "def act(view):\n    assert len(view.grid) == 6\n    return view.legal[-1]\n"


def test_the_api_lists_the_choices_and_refuses_any_other_number(world):
    api = world.api(world.user("ada"))
    [golf] = [g for g in api.get("/api/v1/games/").json()["results"] if g["name"] == "golf"]
    assert [option["choices"] for option in golf["options"]] == [[6, 9], [], []]
    terms = {"game": "golf", "options": {"cards": 7}}
    cup, play = {"name": "cup", "seats": 2, "deals": 1}, {"opponents": [0]}
    for route, fields in (("tournaments", cup), ("plays", play)):
        refusal = refusal_in(api.post(f"/api/v1/{route}/", terms | fields, JSON))
        assert "cards must be 6 or 9, not 7" in refusal


def test_a_visitor_chooses_the_grid(world):
    client, table = world.browser(), {"opponent": world.house("steady", "golf").pk, "copies": 1}
    assert '<option value="6" selected>6</option>' in client.get("/play/golf/").text
    assert "7 is not one of" in client.post("/play/golf/", table | {"cards": 7}).text
    client.post("/play/golf/", table | {"cards": 9})
    assert Play.objects.get().options == {"cards": 9, "holes": 9, "max_turns": 100}


def test_the_upload_check_and_the_leaderboard_are_for_six_cards(world):
    ada = world.user("ada", is_organiser=True)
    bot = world.bot(ada, source=SIX_ONLY, game="golf")
    assert bot.active_version
    terms = {"name": "cup", "game": "golf", "seats": 2, "deals": 1, "options": {"cards": 9}}
    cup = world.api(ada).post("/api/v1/tournaments/", terms, JSON).json()
    assert cup["unrated_because"] == "its rule options are not the defaults"
    page = world.browser().get(f"/tournaments/{cup['id']}/").text
    assert "Cards: 9, holes: 9, max turns: 100" in page
