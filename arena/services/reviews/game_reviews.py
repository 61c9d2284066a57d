"""Asking for the review of one game, and reading it."""

from dataclasses import dataclass
from typing import Any

import msgspec

from arena.models import Match, Play, Review, Viewer
from arena.models.games import MatchSettings
from arena.services.common.refusals import require
from arena.services.matches import human_play, replays, scenes
from arena.services.reviews import permissions, review_queue
from arena.services.reviews.findings import GameFindings, with_names
from engine.log.frames import names_for_player
from engine.log.second_person import addressed


class GameReview(msgspec.Struct, frozen=True):
    status: str
    seat: int
    name: str
    findings: GameFindings | None  # once it is finished


@dataclass(frozen=True)
class Reviewable:
    """One seat in a game that is over, which the viewer may have reviewed."""

    viewer: Viewer
    played: MatchSettings
    fields: dict[str, Any]  # that find its `Review`
    seat: int
    names: list[str]

    def ask(self) -> None:
        review_queue.ask(self.viewer, self.fields, self.played)

    def read(self) -> GameReview:
        review, findings = Review.objects.filter(**self.fields).first(), None
        status = review.status if review else Review.Status.NONE
        if review and status == Review.Status.FINISHED:
            findings = msgspec.convert(with_names(review.findings, self.names), GameFindings)
        return GameReview(status.value, self.seat, addressed(self.names[self.seat]), findings)


def in_match(viewer: Viewer, match: Match, *, game: int, seat: int) -> Reviewable:
    """A seat in a match that the viewer may see."""
    require(not permissions.is_off_for_match(viewer, match), permissions.TURNED_OFF)
    games = replays.list_games(match)
    replays.check_game_and_seat(games, game, seat)
    fields = {"match": match, "number": game, "seat": seat}
    return Reviewable(viewer, match, fields, seat, games[game - 1].names)


def in_play(viewer: Viewer, play: Play) -> Reviewable:
    """The person's own seat. Until the game is over, a review would be advice."""
    human_play.check_over(play)
    require(not permissions.is_off_for_play(viewer, play), permissions.TURNED_OFF)
    fields = {"play": play, "seat": play.seat}
    names = names_for_player(scenes.names_at(play), play.seat)
    return Reviewable(viewer, play, fields, play.seat, names)
