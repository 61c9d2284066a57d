"""Every route, and the status that each kind of person gets. `in` is the way to the sign-in page.

A name after the statuses is that of the fields that are sent. Courses have other kinds of people,
so their rows are in `course_routes.py`.
"""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from tests.service.every_route import course_routes, grading_routes, student_routes
from tests.service.every_route.scene import COURSE_PEOPLE, PEOPLE
from tests.service.world import LAST_LEGAL

# Columns: anonymous, stranger, owner, member, organiser, admin.
_PAGES = """
GET  /                                          200 200 200 200 200 200
GET  /healthz                                   200 200 200 200 200 200
GET  /workbench/                                200 200 200 200 200 200
GET  /workbench/other.whl                       404 404 404 404 404 404
GET  /metrics                                   200 200 200 200 200 200
GET  /status/                                    in 403 403 403 403 200
GET  /leaderboards/expoker/                     200 200 200 200 200 200
GET  /watch/                                    200 200 200 200 200 200
GET  /feed/                                     200 200 200 200 200 200
GET  /users/owner/                              200 200 200 200 200 200
GET  /users/house/                              200 200 200 200 200 200
GET  /users/organiser/                          404 404 404 404 200 404
GET  /play/expoker/                             200 200 200 200 200 200
GET  /play/expoker/review/                      200 200 200 200 200 200
GET  /docs/                                     200 200 200 200 200 200
GET  /docs/games/skyjo/                         200 200 200 200 200 200
GET  /accounts/                                  in 200 200 200 200 200
POST /accounts/                                  in 302 302 302 302 302 token
GET  /accounts/signup/                          200 200 200 200 200 200
POST /accounts/signup/                          302 302 302 302 302 302 sign_up
GET  /accounts/login/                           200 200 200 200 200 200
POST /accounts/login/                           200 200 200 200 200 200 sign_in
POST /accounts/logout/                          302 302 302 302 302 302
GET  /accounts/sso/                             404 404 404 404 404 404
GET  /accounts/sso/callback/                    404 404 404 404 404 404
GET  /accounts/sso/first/                       404 404 404 404 404 404
GET  /accounts/sso/disconnect/                  404 404 404 404 404 404
GET  /accounts/password/                         in 200 200 200 200 200
GET  /accounts/email/                            in 200 200 200 200 200
GET  /accounts/pseudonym/                        in 200 200 200 200 200
POST /accounts/pseudonym/                        in 302 302 302 302 302 pseudonym
POST /accounts/renamings/seen/                   in 302 302 302 302 302
GET  /moderation/                                in 403 403 403 403 200
GET  /moderation/bot/{bot}/                      in 403 403 403 403 200
POST /moderation/bot/{bot}/                      in 403 403 403 403 302 renaming
GET  /accounts/forgotten/                       200 200 200 200 200 200
GET  /accounts/reset/Mg/wrong-token/            200 200 200 200 200 200
POST /accounts/tokens/{token}/revoke/            in 404 302 404 404 404
POST /accounts/invite/                           in 302 403 403 302 302
GET  /accounts/delete/                           in 200 200 200 200 200
GET  /link/wrong/                               404 404 404 404 404 404
GET  /join/wrong/                                in 404 404 404 404 404

GET  /bots/                                      in 200 200 200 200 200
GET  /bots/new/                                  in 200 200 200 200 200
POST /bots/new/                                  in 302 302 302 302 302 bot
GET  /bots/{house}/                             200 200 200 200 200 200
GET  /bots/{house}/versions/1/                  200 200 200 200 200 200
POST /bots/{house}/delete/                       in 403 403 403 403 403
GET  /bots/{bot}/                               200 200 200 200 200 200
POST /bots/{bot}/                               403 403 302 403 403 403 file
GET  /bots/{bot}/versions/1/                    404 404 200 404 404 404
GET  /bots/{bot}/changes/                       404 404 200 404 404 404
GET  /bots/{house}/changes/                     200 200 200 200 200 200
GET  /bots/{entry}/changes/                     404 404 404 200 200 200
POST /bots/{bot}/versions/1/activate/            in 403 302 403 403 403
GET  /bots/{bot}/challenge/                      in 200 200 200 200 200
POST /bots/{bot}/habits/                         in 403 302 403 403 403
POST /bots/{bot}/retire/                         in 403 302 403 403 403
POST /bots/{bot}/delete/                         in 403 302 403 403 302
GET  /bots/open-source/                         200 200 200 200 200 200
GET  /bots/{bot}/describe/                       in 403 200 403 403 403
POST /bots/{bot}/describe/                       in 403 302 403 403 403 about
GET  /bots/{bot}/versions/1/publish/             in 403 200 403 403 403
POST /bots/{bot}/versions/1/publish/             in 403 302 403 403 403
POST /bots/{bot}/versions/1/withdraw/            in 403 302 403 403 302
POST /bots/{entry}/describe/                     in 404 404 403 403 403 about
POST /bots/{entry}/versions/1/publish/           in 404 404 403 403 403
GET  /bots/{entry}/                             404 404 404 200 200 200
POST /bots/{entry}/                             404 404 404 302 403 403 file
GET  /bots/{entry}/versions/1/                  404 404 404 200 200 200
POST /bots/{entry}/versions/1/activate/          in 404 404 302 403 403
GET  /bots/{entry}/challenge/                    in 404 404 200 200 200
POST /bots/{entry}/retire/                       in 404 404 302 403 403
POST /bots/{entry}/delete/                       in 404 404 302 403 302

GET  /tournaments/                              200 200 200 200 200 200
GET  /tournaments/new/                           in 200 200 200 200 200
POST /tournaments/new/                           in 302 200 302 302 302 tournament_form
GET  /tournaments/{finished}/                   200 200 200 200 200 200
GET  /tournaments/{playing}/                    200 200 200 200 200 200
GET  /tournaments/{scheduled}/                  200 200 200 200 200 200
GET  /tournaments/{scheduled}/edit/              in 403 200 403 403 200
POST /tournaments/{scheduled}/edit/              in 403 302 403 403 302 tournament_form
GET  /tournaments/{scheduled}/cancel/            in 403 200 403 403 200
POST /tournaments/{scheduled}/cancel/            in 403 302 403 403 302
POST /tournaments/{playing}/retry/               in 403 302 403 403 302
GET  /tournaments/{finished}/season/            200 200 200 200 200 200
GET  /tournaments/{playing}/season/             404 404 404 404 404 404
GET  /tournaments/{finished}/end-series/         in 403 200 403 403 200
POST /tournaments/{finished}/end-series/         in 403 302 403 403 302
GET  /tournaments/{practice}/                   404 404 404 200 200 200
GET  /tournaments/{practice}/edit/               in 404 404 403 200 200
POST /tournaments/{practice}/cancel/             in 404 404 403 302 302
POST /tournaments/{practice}/retry/              in 404 404 403 302 302
GET  /tournaments/{final}/                      404 404 404 404 200 200
GET  /matches/{match}/                          200 200 200 200 200 200
GET  /matches/{open_match}/                     200 200 200 200 200 200
GET  /matches/{practice_match}/                 404 404 404 200 200 200

GET  /contests/                                 200 200 200 200 200 200
GET  /contests/new/                              in 200 403 403 200 200
POST /contests/new/                              in 302 403 403 302 302 contest_form
GET  /contests/{open_contest}/                  200 200 200 200 200 200
POST /contests/{open_contest}/                  403 403 403 403 403 403 file
POST /contests/{open_contest}/join/              in 302 302 302 302 302
GET  /contests/{open_contest}/manage/            in 403 403 403 200 200
GET  /contests/{contest}/                       404 404 404 200 200 200
POST /contests/{contest}/                       404 404 404 302 403 403 file
POST /contests/{contest}/join/                   in 404 404 302 302 302
GET  /contests/{contest}/manage/                 in 404 404 403 200 200
POST /contests/{contest}/manage/                 in 404 404 403 302 302 roster
GET  /contests/{contest}/roster/                 in 404 404 403 302 302
POST /contests/{contest}/roster/                 in 404 404 403 302 302
GET  /contests/{open_contest}/close/             in 403 403 403 200 200
GET  /contests/{contest}/publish/                in 404 404 403 302 302
GET  /contests/{contest}/edit/                   in 404 404 403 200 200
POST /contests/{contest}/edit/                   in 404 404 403 302 302 contest_form
POST /contests/{contest}/practice/               in 404 404 403 302 302 practice_form
POST /contests/{contest}/close/                  in 404 404 403 302 302
POST /contests/{contest}/publish/                in 404 404 403 302 302
POST /contests/{contest}/invitation/             in 404 404 403 302 302
POST /contests/{contest}/members/{row}/link/     in 404 404 403 302 302
POST /contests/{contest}/entrants/{entrant}/extend/      in 404 404 403 302 302 extension_form
POST /contests/{contest}/entrants/{entrant}/disqualify/  in 404 404 403 302 302 reason
POST /contests/{contest}/entrants/{entrant}/reinstate/   in 404 404 403 302 302
POST /contests/{contest}/entrants/{entrant}/remove/      in 404 404 403 302 302
POST /contests/{open_contest}/entrants/{entrant}/remove/ in 403 403 403 404 404
"""

_API = """
GET    games/                                   200 200 200 200 200 200
GET    games/expoker/showcase/                  200 200 200 200 200 200
GET    games/chess/showcase/                    404 404 404 404 404 404
GET    leaderboards/expoker/                    200 200 200 200 200 200
GET    schema/                                  200 200 200 200 200 200
GET    docs/                                    200 200 200 200 200 200
GET    about/                                   200 200 200 200 200 200
GET    status/                                  401 403 403 403 403 200
POST   invitations/                             401 201 403 403 201 201
GET    account/                                 401 200 200 200 200 200
GET    account/sign-on/                         401 404 404 404 404 404
DELETE account/sign-on/                         401 404 404 404 404 404
DELETE account/                                 401 400 400 400 400 400
PATCH  account/                                 401 200 200 200 200 200 pseudonym
GET    account/renamings/                       401 200 200 200 200 200
POST   account/renamings/seen/                  401 204 204 204 204 204
GET    moderation/names/                        401 403 403 403 403 200
GET    moderation/history/                      401 403 403 403 403 200
POST   moderation/names/bot/{bot}/              401 403 403 403 403 200 renaming
POST   moderation/accounts/{account}/           401 403 403 403 403 200 inactive
GET    tokens/                                  401 200 200 200 200 200
POST   tokens/                                  401 201 201 201 201 201 token
DELETE tokens/{token}/                          401 404 204 404 404 404

GET    bots/                                    200 200 200 200 200 200
GET    bots/?contest={contest}                  200 200 200 200 200 200
POST   bots/                                    401 201 201 201 201 201 bot
GET    bots/{bot}/                              200 200 200 200 200 200
DELETE bots/{bot}/                              401 403 204 403 403 204
PATCH  bots/{bot}/                              401 403 200 403 403 403 about
POST   bots/{bot}/versions/1/publish/           401 403 200 403 403 403
POST   bots/{bot}/versions/1/withdraw/          401 403 200 403 403 200
POST   bots/{entry}/versions/1/publish/         401 404 404 403 403 403
GET    bots/?open_source=true                   200 200 200 200 200 200
GET    users/owner/                             200 200 200 200 200 200
GET    users/owner/bots/                        200 200 200 200 200 200
GET    users/owner/results/                     200 200 200 200 200 200
POST   bots/{bot}/versions/                     401 403 201 403 403 403 file
GET    bots/{bot}/versions/1/source/            404 404 200 404 404 404
GET    bots/{bot}/versions/1/console/           404 404 200 404 404 404
GET    bots/{bot}/versions/1/files/             404 404 200 404 404 404
GET    bots/{bot}/changes/                      404 404 200 404 404 404
GET    bots/{entry}/versions/1/files/           404 404 404 200 200 200
GET    bots/{entry}/changes/                    404 404 404 200 200 200
POST   bots/{bot}/activate/                     401 403 200 403 403 403 version
POST   bots/{bot}/retire/                       401 403 200 403 403 403
GET    bots/{bot}/habits/                       401 403 200 403 403 403
POST   bots/{bot}/habits/                       401 403 202 403 403 403
GET    bots/{entry}/habits/                     401 404 404 200 403 403
GET    bots/{bot}/ratings/                      200 200 200 200 200 200
GET    bots/{bot}/history/                      200 200 200 200 200 200
GET    bots/{house}/opponents/                  200 200 200 200 200 200
GET    bots/{entry}/                            404 404 404 200 200 200
DELETE bots/{entry}/                            401 404 404 204 403 204
POST   bots/{entry}/versions/                   401 404 404 201 403 403 file
GET    bots/{entry}/versions/1/source/          404 404 404 200 200 200
GET    bots/{entry}/versions/1/console/         404 404 404 200 404 404
POST   bots/{entry}/activate/                   401 404 404 200 403 403 version
POST   bots/{entry}/retire/                     401 404 404 400 403 403
GET    bots/{entry}/ratings/                    404 404 404 200 200 200
GET    bots/{entry}/history/                    404 404 404 200 200 200
GET    bots/{entry}/opponents/                  404 404 404 200 200 200
POST   tryouts/                                 401 201 201 201 201 201 tryout
GET    tryouts/{tryout}/                        401 404 200 404 404 404
GET    tryouts/{tryout}/games/1/                401 404 200 404 404 404
POST   contests/{contest}/tryouts/              401 404 404 201 403 403 contest_tryout

GET    tournaments/                             200 200 200 200 200 200
GET    tournaments/?contest={contest}           200 200 200 200 200 200
POST   tournaments/                             401 201 400 201 201 201 tournament
POST   tournaments/forecast/                    401 200 400 200 200 200 tournament
POST   challenges/                              401 400 400 400 400 400 challenge
GET    tournaments/{playing}/                   200 200 200 200 200 200
PATCH  tournaments/{scheduled}/                 401 403 200 403 403 200 tournament
POST   tournaments/{scheduled}/cancel/          401 403 200 403 403 200
POST   tournaments/{playing}/retry/             401 403 400 403 403 400
GET    tournaments/{finished}/series/           200 200 200 200 200 200
GET    tournaments/{finished}/season/           200 200 200 200 200 200
POST   tournaments/{finished}/end-series/       401 403 200 403 403 200
GET    tournaments/{practice}/season/           404 404 404 404 404 404
GET    tournaments/{finished}/standings/        200 200 200 200 200 200
GET    tournaments/{finished}/csv/              200 200 200 200 200 200
GET    tournaments/{finished}/cross-table/      200 200 200 200 200 200
GET    tournaments/{playing}/logs/              200 200 200 200 200 200
GET    tournaments/{practice}/                  404 404 404 200 200 200
PATCH  tournaments/{practice}/                  401 404 404 403 400 400 tournament
POST   tournaments/{practice}/cancel/           401 404 404 403 400 400
POST   tournaments/{practice}/retry/            401 404 404 403 400 400
GET    tournaments/{practice}/standings/        404 404 404 200 200 200
GET    tournaments/{practice}/csv/              404 404 404 200 200 200
GET    tournaments/{practice}/cross-table/      404 404 404 200 200 200
GET    tournaments/{practice}/logs/             404 404 404 200 200 200
GET    tournaments/{final}/                     404 404 404 404 200 200

GET    matches/                                 200 200 200 200 200 200
GET    matches/?tournament={practice}           200 200 200 200 200 200
GET    matches/?bot={house}                     200 200 200 200 200 200
GET    matches/{open_match}/                    200 200 200 200 200 200
GET    matches/{open_match}/log/                409 409 409 409 409 409
GET    matches/{open_match}/games/1/            409 409 409 409 409 409
GET    matches/{match}/games/1/                 200 200 200 200 200 200
GET    matches/{practice_match}/games/1/        404 404 404 200 200 200
POST   replays/                                 400 400 400 400 400 400 log
POST   plays/                                   400 400 400 400 400 400 play
GET    plays/{play}/                            200 200 200 200 200 200
POST   plays/{play}/hint/                       200 200 200 200 200 200
POST   plays/{play}/                            200 200 200 200 200 200 move
GET    plays/{play}/games/1/                    409 409 409 409 409 409
GET    plays/{play}/review/                     409 409 409 409 409 409
POST   plays/{play}/review/                     409 409 409 409 409 409
GET    matches/{match}/games/1/reviews/0/       200 200 200 200 200 200
POST   matches/{match}/games/1/reviews/0/       202 202 202 202 202 202
GET    matches/{open_match}/games/1/reviews/0/  409 409 409 409 409 409
POST   matches/{open_match}/games/1/reviews/0/  409 409 409 409 409 409
GET    matches/{practice_match}/games/1/reviews/0/  404 404 404 200 200 200
POST   matches/{practice_match}/games/1/reviews/0/  404 404 404 202 202 202
GET    plays/wrong/                             404 404 404 404 404 404
GET    matches/{match}/log/                     200 200 200 200 200 200
GET    matches/{match}/consoles/{bot}/          404 404 200 404 404 404
GET    matches/{practice_match}/                404 404 404 200 200 200
GET    matches/{practice_match}/log/            404 404 404 200 200 200
GET    matches/{practice_match}/consoles/{entry}/  404 404 404 200 404 404

GET    contests/                                200 200 200 200 200 200
POST   contests/                                401 201 403 403 201 201 contest
POST   contests/accept/                         401 404 404 404 404 404 invitation
GET    contests/{open_contest}/                 200 200 200 200 200 200
POST   contests/{open_contest}/join/            401 200 200 200 200 200 team
GET    contests/{open_contest}/entrants/        401 403 403 403 200 200
GET    contests/{contest}/                      404 404 404 200 200 200
PATCH  contests/{contest}/                      401 404 404 403 200 200 contest
POST   contests/{contest}/join/                 401 404 404 200 200 200
GET    contests/{contest}/entry/                404 404 404 200 404 404
POST   contests/{contest}/entry/                401 404 404 201 403 403 file
GET    contests/{contest}/results/              404 404 404 200 200 200
POST   contests/{contest}/roster/               401 404 404 403 200 200 roster
POST   contests/{contest}/roster/preview/       401 404 404 403 200 200 roster
GET    contests/{contest}/links/                404 404 404 403 200 200
POST   contests/{contest}/members/{row}/link/   401 404 404 403 200 200
POST   contests/{contest}/invitation/           401 404 404 403 200 200
POST   contests/{contest}/practice/             401 404 404 403 201 201 practice
POST   contests/{contest}/close/                401 404 404 403 200 200
POST   contests/{contest}/publish/              401 404 404 403 400 400
GET    contests/{contest}/entrants/             401 404 404 403 200 200
GET    contests/{contest}/grades/               401 404 404 403 200 200
GET    contests/{contest}/sources/              401 404 404 403 200 200
DELETE contests/{contest}/entrants/{entrant}/             401 404 404 403 204 204
POST   contests/{contest}/entrants/{entrant}/extend/      401 404 404 403 200 200 extension
POST   contests/{contest}/entrants/{entrant}/disqualify/  401 404 404 403 200 200 reason
POST   contests/{contest}/entrants/{entrant}/reinstate/   401 404 404 403 200 200
"""


def _in(hours):
    return f"{datetime.now(UTC) + timedelta(hours=hours):%Y-%m-%dT%H:%M}"


_TERMS = {"name": "new", "game": "expoker", "seats": 2, "deals": 1, "time_limit": 2}
_TERMS |= {"time_zone": "Asia/Shanghai"}
_TOURNAMENT = {**_TERMS, "repeat": "", "seed": "", "max_games": 100}
_CONTEST = {**_TERMS, "private": True, "team_size": 1, "benchmarks": [], "benchmark_deals": 1}
_CONTEST["allows_reviews"] = True
_FIELDS = {
    "sign_up": {"username": "ada", "password1": "a long phrase", "password2": "a long phrase"},
    "sign_in": {"username": "owner", "password": "wrong", "next": "/"},
    "pseudonym": {"pseudonym": "night-owl"},
    "renaming": {"text": "polite", "reason": "rude"},
    "inactive": {"active": False},
    "token": {"label": "laptop"},
    "file": {"file": LAST_LEGAL},
    "bot": {"name": "new", "game": "expoker", "file": LAST_LEGAL},
    "log": {"file": "no log", "game": 1, "seat": 0},
    "play": {"game": "expoker", "opponents": [0]},
    "move": {"moves": 0, "choice": 0},
    "version": {"version": 1},
    "tryout": {"game": "expoker", "source": LAST_LEGAL, "opponent": "random"},
    "contest_tryout": {"source": LAST_LEGAL, "same_deals_as": None},
    "about": {"description": "It **bluffs**."},
    "tournament": {**_TOURNAMENT, "starts_at": f"{_in(12)}Z", "bots": None, "options": {}},
    "tournament_form": {**_TOURNAMENT, "starts_at": _in(12), "bots": []},
    "challenge": {"bot": 0, "opponent": 0, "deals": 1},
    "contest": {**_CONTEST, "deadline": f"{_in(48)}Z", "options": {}},
    "contest_form": {**_CONTEST, "deadline": _in(48)},
    "invitation": {"invitation": "wrong", "team_code": ""},
    "team": {"team_code": ""},
    "roster": {"file": "name,id\nAda,1003\n"},
    "practice": {"starts_at": f"{_in(12)}Z", "time_zone": "UTC", "repeat": ""},
    "practice_form": {"starts_at": _in(12), "time_zone": "Asia/Shanghai", "repeat": ""},
    "extension": {"until": f"{_in(96)}Z"},
    "extension_form": {"until": _in(96), "time_zone": "America/Lima"},
    "reason": {"reason": "copied"},
    **course_routes.FIELDS,
    **student_routes.FIELDS,
    **grading_routes.FIELDS,
}


@dataclass(frozen=True)
class Row:
    method: str
    path: str
    statuses: dict
    fields: dict

    def __str__(self):
        return f"{self.method} {self.path}"

    @property
    def insider(self):
        """The person who gets furthest."""
        return min(reversed(self.statuses), key=self.statuses.get)


def _rows(table, prefix="", people=PEOPLE):
    for method, path, *rest in map(str.split, filter(None, table.splitlines())):
        statuses, fields = rest[: len(people)], rest[len(people) :]
        by_person = dict(zip(people, statuses, strict=True))
        yield Row(method, prefix + path, by_person, _FIELDS[fields[0]] if fields else {})


COURSE_ROWS = [
    *_rows(course_routes.PAGES, people=COURSE_PEOPLE),
    *_rows(course_routes.API, "/api/v1/", COURSE_PEOPLE),
    *_rows(student_routes.PAGES, people=COURSE_PEOPLE),
    *_rows(student_routes.API, "/api/v1/", COURSE_PEOPLE),
    *_rows(grading_routes.PAGES, people=COURSE_PEOPLE),
    *_rows(grading_routes.API, "/api/v1/", COURSE_PEOPLE),
]
ROWS = [*_rows(_PAGES), *_rows(_API, "/api/v1/"), *COURSE_ROWS]
