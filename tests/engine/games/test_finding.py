import pytest

from engine.errors import InputError
from engine.games import GAMES, find_game


def test_a_game_is_found_by_name_with_or_without_its_rules_version():
    assert find_game("skyjo") is find_game("skyjo", 1) is GAMES["skyjo"]


def test_a_misspelt_name_gets_a_hint():
    with pytest.raises(InputError, match=r"no game 'Skyo'\. Did you mean skyjo\?"):
        find_game("Skyo")


def test_rules_from_a_later_release_are_refused():
    with pytest.raises(InputError, match="version 99 of the skyjo rules"):
        find_game("skyjo", 99)


@pytest.mark.parametrize(("name", "least", "most"), [("skyjo", 2, 8), ("expoker", 2, 4)])
def test_table_sizes(name, least, most):
    game = find_game(name)
    for count in range(least, most + 1):
        game.check_seats(count)
    for count in (least - 1, most + 1):
        with pytest.raises(InputError, match=f"for {least} to {most} seats, not {count}"):
            game.check_seats(count)


@pytest.mark.parametrize(
    ("name", "defaults"),
    [
        ("skyjo", {"end_score": 100, "max_rounds": 50, "max_turns": 100}),
        ("expoker", {"jokers": True, "rotate_lead": True, "unique_targets": False}),
    ],
)
def test_default_options(name, defaults):
    assert find_game(name).resolve_options({}) == defaults
