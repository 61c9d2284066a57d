"""A plug-in's hints come from its own house bot, or from one that plays any game."""

import pytest

from arena.services.matches import human_play, scenes
from tests.service.world import advance_next

LOWEST = "def act(view):\n    return min(view.legal, key=lambda play: play.card)\n"


@pytest.mark.parametrize(("files", "best"), [({}, max), ({"bots/steady.py": LOWEST}, min)])
def test_a_plug_in_has_hints_and_explains_its_scores(site, games, files, best):
    games.add(files=files)
    site.restart()
    opponents = [site.house("random", "high_card").pk]
    play = human_play.start(viewer=site.user("ann"), game="high_card", opponents=opponents)
    human_play.ask_for_hint(play=play)
    advance_next(site.sandbox)
    play.refresh_from_db()
    scene = scenes.scene(play)
    card = best(int(choice.label.removeprefix("Play ")) for choice in scene.choices)
    assert scene.choices[scene.hint.choice].label == f"Play {card}"

    human_play.move(play=play, moves=0, choice=scene.hint.choice)
    advance_next(site.sandbox)
    play.refresh_from_db()
    assert scenes.scene(play).history[-1].result.rows[0].why == f"Plays {card}: {card}"
