"""The opening of one game, for the home page to play. It is drawn once a minute, at most."""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from random import Random

import msgspec
from django.core.cache import cache
from django.db.models import Exists, OuterRef, Q

from arena.models import Match, Seat
from arena.models.matches import MatchQuerySet
from arena.services.common.refusals import RefusalError
from arena.services.matches import replays
from engine.chance import SeededChance
from engine.errors import GameError
from engine.game import Game
from engine.games import code_of
from engine.log.frames import Animation, animate
from engine.play.match import deal_seed
from engine.play.record import stored_moves
from engine.play.replay import StoredMove
from engine.play.rules_guard import call_rules

MOVES = 48
KEPT_SECONDS = 60

_SAMPLE_SEED = "showcase"


class Showcase(msgspec.Struct, frozen=True):
    """The first moves of a game, as seat 0 saw them."""

    title: str
    match: int | None  # whose game 1 it is. None for a sample, which is played at random
    names: list[str]  # by seat
    film: Animation


class _Kept(msgspec.Struct, frozen=True):
    """A showcase as JSON, or why there is none, and what must still hold for it to be shown."""

    json: bytes = b""
    problem: str = ""
    match: int | None = None
    bots: Sequence[str] = ()  # the match's, by position


def as_json(game: Game) -> bytes:
    """The `Showcase` of the game's newest public match or, while it has none, of a sample."""
    key = f"showcase:{game.name}:{code_of(game.name)}"
    kept: _Kept | None = cache.get(key)
    # A bot that has been renamed or deleted goes at once.
    if kept is None or (kept.match and kept.bots != _bots_in(kept.match)):
        kept = _prepare(game)
        cache.set(key, kept, KEPT_SECONDS)
    if kept.problem:
        raise RefusalError(kept.problem, status=409)
    return kept.json


def sample(game: Game, *, moves: int, seat: int | None) -> Showcase:
    """The first moves of a game in which every seat plays at random. It is the same each time."""
    names = [f"Player {number + 1}" for number in range(game.seats[0])]

    def play_and_draw() -> Animation:
        options, rng = game.resolve_options({}), Random(_SAMPLE_SEED)
        state = game.start(len(names), options, SeededChance(_SAMPLE_SEED))
        played: list[StoredMove] = []
        while len(played) < moves and state.legal():
            played.append((action := rng.choice(state.legal()), None))
            state.apply(action)
        return animate(game, options, SeededChance(_SAMPLE_SEED), names, played, seat=seat)

    return Showcase(game.title, None, names, call_rules(game, play_and_draw))


def _fit_to_show() -> MatchQuerySet:
    """Finished matches that have nothing to do with any contest, and in which no bot faulted."""
    unfit = Q(version__bot__contest__isnull=False) | Q(version__bot__deleted=True) | Q(faults__gt=0)
    return Match.objects.filter(
        ~Exists(Seat.objects.filter(unfit, match=OuterRef("pk"))),
        tournament__contest=None,
        seconds__isnull=False,  # which only a finished one has, and an index covers
    )


def _bots_in(match: int) -> list[str]:
    """The names of its bots by position, or none if it is no longer fit to show."""
    seats = Seat.objects.filter(match__in=_fit_to_show().filter(pk=match))
    return list(seats.values_list("version__bot__name", flat=True))


def _prepare(game: Game) -> _Kept:
    at_smallest_table = _fit_to_show().filter(game=game.name, rules=game.rules, seats=game.seats[0])
    match = at_smallest_table.select_related("result").with_bots().first()
    try:
        if match and replays.is_as_stored(match, match.result.records[:1]):
            bots = [place.version.bot.name for place in match.table.all()]
            return _Kept(msgspec.json.encode(_opening_of(match)), match=match.pk, bots=bots)
        return _Kept(msgspec.json.encode(sample(game, moves=MOVES, seat=0)))
    except GameError as error:  # kept too, or rules that hang would hold up every visitor
        return _Kept(problem=str(error))


def _opening_of(match: Match) -> Showcase:
    game, record = match.rule_set, match.result.records[0]
    names = replays.list_games(match)[0].names
    chance = SeededChance(deal_seed(match.seed, record.deal))
    moves = list(islice(stored_moves(game, record.moves, record.faults), MOVES))
    draw = partial(animate, game, match.rule_options, chance, names, moves, seat=0)
    return Showcase(game.title, match.pk, names, call_rules(game, draw))
