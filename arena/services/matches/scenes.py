"""What a person's browser is told of their game against bots."""

from collections.abc import Sequence

import msgspec

from arena.models import Bot, Play, Version, Viewer
from engine.chance import SeededChance
from engine.log.as_text import distinct_names
from engine.log.frames import Animation, Entry, names_for_player, tell_player
from engine.log.second_person import addressed
from engine.picture import Choice
from engine.play.record import stored_moves
from engine.play.referee import final_ranks
from engine.play.rules_guard import call_rules


class Hint(msgspec.Struct, frozen=True):
    status: str
    choice: int | None  # a place in `choices`, once it is ready


class BotFault(msgspec.Struct, frozen=True):
    move: int
    seat: int
    reason: str
    traceback: str  # or else the cause. It can quote source, so it is empty but for the bot's owner


class Scene(msgspec.Struct, frozen=True):
    """All that the player's browser gets, which is only what that seat may know."""

    key: str
    status: str
    seat: int
    names: list[str]
    goal: str
    moves: int
    # From the player's last move until now.
    animation: Animation = msgspec.field(name="film")  # its name in the API
    history: list[Entry]
    prompt: str
    choices: list[Choice]
    hint: Hint | None  # if one was asked for at this decision
    faults: list[BotFault]
    scores: Sequence[int] | None  # once it is over
    ranks: Sequence[int] | None
    outcome: str  # in a sentence


def scene(
    play: Play, viewer: Viewer | None = None, *, since: int = 0, whole_turn: bool = False
) -> Scene:
    """What the person's browser shows now. Its history leaves out the moves before `since`."""
    names, faults = names_at(play), _faults(play, viewer)
    return call_rules(play.rule_set, lambda: _draw(play, names, faults, since, whole_turn))


def names_at(play: Play) -> list[str]:
    """By seat, who plays."""
    versions = Version.objects.filter(pk__in=play.table[1:])
    bots = dict(versions.values_list("pk", "bot__name"))
    return distinct_names([bots.get(pk, "Player") for pk in play.table])


def _faults(play: Play, viewer: Viewer | None) -> list[BotFault]:
    reports = {}
    if play.fault_reports and viewer is not None:
        own = Version.objects.filter(pk__in=play.table[1:], bot__in=Bot.objects.owned_by(viewer))
        versions = set(own.values_list("pk", flat=True))
        reports = {seat: text for seat, text in play.fault_reports if play.table[seat] in versions}
    return [BotFault(move, seat, why, reports.get(seat, "")) for move, seat, why in play.faults]


def _draw(
    play: Play, names: list[str], faults: list[BotFault], since: int, whole_turn: bool
) -> Scene:
    rules, seat = play.rule_set, play.seat
    state = rules.start(play.seats, play.rule_options, SeededChance(play.seed))
    moves = list(stored_moves(rules, bytes(play.moves), play.faults))
    animation, history = tell_player(
        rules, state, names, moves, seat=seat, since=since, whole_turn=whole_turn
    )
    view = state.view(seat) if play.status == Play.Status.YOUR_TURN else None
    choices = rules.choices(view, names_for_player(names, seat)) if view else []
    faulted = [fault.seat for fault in faults]
    ranks = final_ranks(state, faulted) if play.status == Play.Status.OVER else None
    return Scene(
        key=play.key,
        status=play.status,
        seat=seat,
        names=names,
        goal=rules.goal(play.rule_options),
        moves=len(moves),
        animation=animation,
        history=history,
        prompt=rules.prompt(view) if view else "",
        choices=[msgspec.structs.replace(each, label=addressed(each.label)) for each in choices],
        hint=Hint(play.hint_status, play.hint_choice) if play.hint_status else None,
        faults=faults,
        scores=state.scores() if ranks else None,
        ranks=ranks,
        outcome=_outcome(seat, names, ranks, faulted) if ranks else "",
    )


def _outcome(seat: int, names: list[str], ranks: Sequence[int], faulted: list[int]) -> str:
    level = [name for n, name in enumerate(names) if n != seat and ranks[n] == ranks[seat]]
    if level:
        place = "first place" if ranks[seat] == 1 else f"place {ranks[seat]}"
        result = f"You tie for {place} with {' and '.join(level)}."
    else:
        result = "You win!" if ranks[seat] == 1 else f"You finish in place {ranks[seat]}."
    if not faulted:
        return result
    failed = " and ".join(names[place] for place in faulted)
    return f"{failed} had a fault, which ranks a bot last whatever its score. {result}"
