"""Fills a `Scene` as years of use would, by bulk inserts. Everything grows with `bots`.

For each bot on the ladder there are two versions, half an entrant in the private contest, a
challenge, and half a small contest. `steady` and the owner's bot are as old as the arena, and sit
at a fixed share of its tables. Scores are drawn from hidden strengths, so ratings have something
to find, but every match stores the same real games.
"""

import random
from collections import defaultdict
from datetime import timedelta
from functools import cache, reduce
from itertools import chain, cycle, islice
from operator import add

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Max
from django.utils import timezone

from arena.models import (
    ApiToken,
    Board,
    Bot,
    Contest,
    Entrant,
    Entry,
    Match,
    Member,
    OneTimeLink,
    RatingPoint,
    Result,
    Seat,
    Source,
    TableTotal,
    Tournament,
    User,
    Version,
)
from arena.services.accounts import links, users
from arena.services.contests import life_cycle
from arena.services.ratings import fitting
from arena.services.tournaments import seasons
from engine.limits import PlayLimits
from engine.play import match as engine
from engine.play.tally import Tally
from engine.stats.totals import Totals
from tests.service.shortcuts import packed
from tests.service.world import BROKEN, LAST_LEGAL

GAMES_PER_MATCH = 2 * engine.DEALS_PER_MATCH

_SHARES = {"ladder": 0.5, "finished": 0.2, "final": 0.2, "practice": 0.1}  # of the matches
_SEED = "population"
_POINTS_PER_VERSION = 10


@transaction.atomic
def populate(scene, *, bots, games):
    """The scene's `house` becomes `steady`."""
    scene.ids["house"], population = scene.world.house("steady").pk, _Population(scene)
    public = population.add_bots("author", bots)
    pupils = population.add_class(bots // 2)
    population.add_small_contests(bots // 2)
    counts = {kind: round(share * games / GAMES_PER_MATCH) for kind, share in _SHARES.items()}
    population.play_ladder(public, counts["ladder"])
    population.play_challenges(public[-bots:])
    population.play_round(scene.ids["finished"], public[-bots:], counts["finished"])
    population.play_round(scene.ids["practice"], pupils, counts["practice"])
    population.play_round(scene.ids["final"], pupils, counts["final"])
    population.play_benchmark(pupils)
    population.rate()
    seasons.award_points(Tournament.objects.get(pk=scene.ids["finished"]))


class _Population:
    def __init__(self, scene):
        self._scene, self._rng = scene, random.Random(_SEED)
        self._contest = Contest.objects.get(pk=scene.ids["contest"])
        self._steady = scene.world.house("steady").active_version_id
        self._veteran = Bot.objects.get(pk=scene.ids["bot"]).active_version_id
        self._leaderboard = Board.objects.leaderboards().get(game="expoker", seats=2)
        self._strengths = defaultdict(lambda: self._rng.gauss(0, 1))
        self._wins = defaultdict(list)  # by board and table: the first seat's, in each match
        self._results = [self._real_games(LAST_LEGAL), self._real_games(BROKEN)]

    def add_bots(self, prefix, count, **fields):
        """Gives the ids of their first versions, and then those of the active ones."""
        users = User.objects.bulk_create(User(username=f"{prefix}{n}") for n in range(count))
        ApiToken.objects.bulk_create(ApiToken(user=u, digest=u.username) for u in users)
        bots = Bot.objects.bulk_create(
            Bot(name=f"bot of {user}", game="expoker", owner=user, **fields) for user in users
        )
        versions = Version.objects.bulk_create(
            Version(bot=bot, number=number, status="ready", fingerprint=f"{bot.pk}.{number}")
            for number in (1, 2)
            for bot in bots
        )
        files = packed(LAST_LEGAL)
        Source.objects.bulk_create(Source(version=v, size=1, packed=files) for v in versions)
        for version in versions:
            version.bot.active_version = version
        Bot.objects.bulk_update(bots, ["active_version"])
        return [version.pk for version in versions]

    def add_class(self, size):
        """Its deadline has passed. Gives the versions that count."""
        contest, now = self._contest, timezone.now()
        counted = self.add_bots("pupil", size, contest=contest)[-size:]
        bots = list(Bot.objects.filter(active_version__in=counted).select_related("owner"))
        entrants = Entrant.objects.bulk_create(
            Entrant(contest=contest, name=bot.owner.username, bot=bot) for bot in bots
        )
        Member.objects.bulk_create(
            Member(contest=contest, entrant=e, user=e.bot.owner, name=e.name, roster_key=e.name)
            for e in entrants
        )
        unused = [
            OneTimeLink(purpose="password", user=bot.owner, nonce=bot.name, expires_at=now)
            for bot in bots
        ]
        for link in unused:
            link.digest, link.expires_at = users.digest(links._token(link)), now + links.LIFETIME
        OneTimeLink.objects.bulk_create(unused)
        contest.deadline = contest.published_at = timezone.now()
        contest.benchmarks, contest.review_at = ["steady"], None
        contest.save()
        return counted

    def add_small_contests(self, count):
        organiser, tomorrow = self._scene.users["organiser"], timezone.now() + timedelta(days=1)
        terms = {**self._contest.match_settings(), "deals": 1, "deadline": tomorrow, "seed": _SEED}
        terms |= {"time_zone": "UTC", "team_size": 1, "benchmarks": [], "benchmark_deals": 1}
        contests = Contest.objects.bulk_create(
            Contest(name=f"club {n}", organiser=organiser, private=n % 2, invitation=n, **terms)
            for n in range(count)
        )
        finals = [life_cycle.new_round(contest, Tournament.Kind.FINAL) for contest in contests]
        for final in finals:
            final.starts_at = tomorrow
        Tournament.objects.bulk_create(finals)

    def play_ladder(self, versions, count):
        """A version meets its neighbours in strength, and the two that are always there."""
        ranked = sorted(versions, key=self._strengths.__getitem__)
        tables = []
        for number, place in enumerate(islice(cycle(range(len(ranked))), count)):
            neighbour = ranked[(place + self._rng.randint(1, 10)) % len(ranked)]
            elder = self._steady if number % 4 else self._veteran
            tables.append((ranked[place], elder if self._rng.random() < 0.4 else neighbour))
        self._play([(None, None, table) for table in tables], [self._leaderboard.pk])

    def play_challenges(self, versions):
        terms = {**self._contest.match_settings(), "deals": engine.DEALS_PER_MATCH, "seed": _SEED}
        terms |= {"kind": "challenge", "status": "finished", "starts_at": timezone.now()}
        challengers = Version.objects.filter(pk__in=versions).select_related("bot")
        challenges = Tournament.objects.bulk_create(
            Tournament(name=f"{v} against steady", creator_id=v.bot.owner_id, **terms)
            for v in challengers
        )
        invited, steady = Tournament.invited.through, self._scene.world.house("steady").pk
        invited.objects.bulk_create(
            invited(tournament=challenge, bot_id=bot)
            for challenge, version in zip(challenges, challengers, strict=True)
            for bot in (version.bot_id, steady)
        )
        pairs = zip(challenges, versions, strict=True)
        self._play([(challenge.pk, 1, (v, self._steady)) for challenge, v in pairs], [])

    def play_round(self, tournament, versions, count):
        """Everyone plays about as often. If the field is small, tables are played again."""
        laps = (
            (version, versions[(place + gap) % len(versions)])
            for gap in cycle(range(1, len(versions)))
            for place, version in enumerate(versions)
        )
        self._finish(Tournament.objects.get(pk=tournament), list(islice(laps, count)))

    def play_benchmark(self, versions):
        benchmark = life_cycle.new_round(self._contest, Tournament.Kind.BENCHMARK)
        benchmark.save()
        self._finish(benchmark, [(version, self._steady) for version in versions])

    def rate(self):
        first, rows, seated = _next_id(TableTotal), [], []
        for pk, ((board, table), wins) in enumerate(self._wins.items(), start=first):
            totals, *tallies = (
                reduce(add, part) for part in zip(*map(_outcome, wins), strict=True)
            )
            rows.append((pk, board, TableTotal.key_of(table), TableTotal.pack(totals, tallies)))
            seated += [(pk, version) for version in table]
        _insert(TableTotal(), "id board_id key packed", rows)
        _insert(TableTotal.versions.through(), "tabletotal_id version_id", seated)
        boards = Board.objects.filter(pk__in={board for board, _ in self._wins})
        boards.touch()
        for board in boards:
            fitting.refit(board)
        point = RatingPoint(board=self._leaderboard, elo=1500, low=1400, high=1600, games=1)
        rated = self._leaderboard.ratings.values_list("version")
        _insert(point, "version_id", list(rated) * _POINTS_PER_VERSION)

    def _finish(self, tournament, tables):
        board, _ = Board.objects.get_or_create(tournament=tournament, **Board.key_for(tournament))
        before = tournament.matches.count()
        self._play([(tournament.pk, n, t) for n, t in enumerate(tables, before + 1)], [board.pk])
        players = set(chain(*tables))
        Entry.objects.bulk_create(Entry(tournament=tournament, version_id=v) for v in players)
        tournament.status, tournament.ended_at = "finished", timezone.now()
        tournament.games_played += GAMES_PER_MATCH * len(tables)
        tournament.games_total = tournament.games_played
        tournament.save()

    def _play(self, fixtures, boards):
        """Each fixture is a tournament's id, a number in it, and a table."""
        matches, seats, results = [], [], []
        for pk, (tournament, number, table) in enumerate(fixtures, start=_next_id(Match)):
            table = tuple(sorted(table))
            lead = self._strengths[table[0]] - self._strengths[table[1]]
            chance = 1 / (1 + 2.718**-lead)
            wins = sum(self._rng.random() < chance for _ in range(GAMES_PER_MATCH))
            is_faulty = pk % 7 == 0
            matches.append((pk, tournament, number, tournament is None))
            seats.append((pk, tournament, 0, table[0], wins, GAMES_PER_MATCH * is_faulty))
            seats.append((pk, tournament, 1, table[1], GAMES_PER_MATCH - wins, 0))
            results.append((pk, self._results[is_faulty]))
            for board in boards:
                self._wins[board, table].append(wins)
        played = {"status": "finished", "attempt": 1, "seconds": 0.1, "seed": _SEED}
        played |= dict.fromkeys(["available_at", "finished_at"], timezone.now())
        like = Match(**self._contest.match_settings(), deals=engine.DEALS_PER_MATCH, **played)
        _insert(like, "id tournament_id number rated", matches)
        seat = Seat(mean_score=1.5, cpu_seconds=0.01)
        _insert(seat, "match_id tournament_id position version_id wins faults", seats)
        _insert(Result(), "match_id packed", results)

    def _real_games(self, source):
        bundles = [Source(packed=packed(code)).bundle for code in (source, LAST_LEGAL)]
        rules, options = self._contest.rule_set, self._contest.rule_options
        table = engine.Match(rules, options, _SEED, bundles, PlayLimits())
        deals = range(engine.DEALS_PER_MATCH)
        return Result.pack(list(table.play(self._scene.world.sandbox, deals)))


@cache
def _outcome(wins):
    """The totals and both tallies of a match in which the first seat won so many games."""
    ranks = [(1, 2)] * wins + [(2, 1)] * (GAMES_PER_MATCH - wins)
    random.Random(wins).shuffle(ranks)
    tallies = (Tally(GAMES_PER_MATCH, 840 * won, won) for won in (wins, GAMES_PER_MATCH - wins))
    return Totals.from_deals(list(zip(ranks[::2], ranks[1::2], strict=True))), *tallies


def _next_id(model):
    return (model.objects.aggregate(last=Max("pk"))["last"] or 0) + 1


def _insert(like, varying, rows):
    """Rows that differ from the instance `like` in the named columns. `bulk_create` is too slow."""
    meta, varying = like._meta, varying.split()
    fixed = [f for f in meta.concrete_fields if f.column not in varying and not f.primary_key]
    values = tuple(f.get_db_prep_save(f.pre_save(like, add=True), connection) for f in fixed)
    columns = [*varying, *(field.column for field in fixed)]
    target = f"{meta.db_table} ({', '.join(map(connection.ops.quote_name, columns))})"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row + values)
        else:
            insert = f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(columns))})"
            cursor.executemany(insert, [row + values for row in rows])
        for statement in connection.ops.sequence_reset_sql(no_style(), [type(like)]):
            cursor.execute(statement)
