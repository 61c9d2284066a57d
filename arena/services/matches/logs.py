"""The logs of matches and tournaments, as downloads."""

from collections.abc import Iterator

from arena.models import Match, Tournament
from arena.services.common.downloads import Download, in_pages, zipped
from arena.services.common.refusals import RefusalError
from arena.services.matches.replays import check_replays
from engine.games import find_game
from engine.log.write import write_log


def match_log(match: Match) -> Download:
    if match.status != Match.Status.FINISHED:
        raise RefusalError(
            f"This match is {match.status}, and only a finished one has a log.", status=409
        )
    check_replays(match, match.result.records)
    return Download(_log_name(match), "application/jsonl", _log(match))


def tournament_logs(tournament: Tournament) -> Download:
    """A zip with the log of every match that has finished so far."""
    find_game(tournament.game, tournament.rules)  # which refuses now, and not halfway through
    finished = Match.objects.filter(tournament=tournament, status=Match.Status.FINISHED)
    matches = in_pages(finished.with_bots().select_related("result"), "number")
    files = ((_log_name(match), _log(match)) for match in matches)
    return zipped(f"tournament-{tournament.pk}-logs.zip", files)


def _log_name(match: Match) -> str:
    return f"match-{match.pk}.jsonl"


def _log(match: Match) -> Iterator[bytes]:
    versions = [seat.version for seat in match.table.all()]
    bots = [{"name": v.bot.name, "owner": v.bot.owner_name, "version": v.number} for v in versions]
    return write_log(match.rule_set, match.rule_options, match.seed, bots, match.result.records)
