"""The routes of milestones and points. They are read as in `route_table.py`."""

from tests.service.world import LAST_LEGAL

# Columns: anonymous, stranger, student, assistant, teacher, admin.
PAGES = """
GET  /contests/{graded}/                                  404 404 200 200 200 200
GET  /contests/{graded}/grading/                           in 404 403 200 200 200
GET  /contests/{graded}/grading/edit/                      in 404 403 403 200 200
POST /contests/{graded}/grading/edit/                      in 404 403 403 302 302 milestones_form
POST /contests/{graded}/grading/retry/                     in 404 403 403 302 302
GET  /contests/{graded}/grading/bots/new/                  in 404 403 403 200 200
POST /contests/{graded}/grading/bots/new/                  in 404 403 403 302 302 secret_bot
POST /contests/{graded}/grading/bots/{spare}/delete/       in 404 403 403 302 302
POST /contests/{homework}/grading/bots/{spare}/delete/     in 404 403 403 404 404
GET  /contests/{graded}/grading/{marked}/                  in 404 403 200 200 200
POST /contests/{graded}/grading/{marked}/                  in 404 403 403 302 302 override
POST /contests/{homework}/grading/{marked}/                in 404 403 403 404 404 override
POST /contests/{graded}/grading/{marked}/withdraw/         in 404 403 403 302 302

GET  /bots/{secret}/                                      404 404 404 404 404 404
POST /bots/{secret}/                                      404 404 404 404 404 404 file
GET  /bots/{secret}/versions/1/                           404 404 404 404 404 404
GET  /bots/{secret}/challenge/                             in 404 404 404 404 404
POST /bots/{secret}/delete/                                in 404 404 404 404 404
"""

API = """
GET    contests/{graded}/grading/                         404 404 200 200 200 200
PATCH  contests/{graded}/grading/                         401 404 403 403 200 200 milestones
GET    contests/{graded}/entry/milestones/                404 404 200 404 404 404
GET    contests/{graded}/points/                          404 404 403 200 200 200
GET    contests/{graded}/grades/                          401 404 403 200 200 200
GET    contests/{graded}/grading/games/                   404 404 403 200 200 200
POST   contests/{graded}/grading/retry/                   401 404 403 403 400 400
GET    contests/{graded}/grading/bots/                    401 404 403 200 200 200
POST   contests/{graded}/grading/bots/                    401 404 403 403 201 201 secret_bot
GET    contests/{graded}/grading/bots/{secret}/source/    404 404 403 403 200 200
GET    contests/{graded}/grading/bots/{homework_entry}/source/  404 404 403 403 404 404
DELETE contests/{graded}/grading/bots/{spare}/            401 404 403 403 204 204
DELETE contests/{graded}/grading/bots/{secret}/           401 404 403 403 400 400
GET    contests/{graded}/entrants/{marked}/graded-games/  404 404 403 409 409 409
POST   contests/{graded}/entrants/{marked}/override/      401 404 403 403 200 200 override
DELETE contests/{graded}/entrants/{marked}/override/      401 404 403 403 200 200

GET    bots/{secret}/                                     404 404 404 404 404 404
GET    bots/{secret}/versions/1/source/                   404 404 404 404 404 404
GET    bots/{secret}/versions/1/console/                  404 404 404 404 404 404
POST   bots/{secret}/versions/                            401 404 404 404 404 404 file
DELETE bots/{secret}/                                     401 404 404 404 404 404
"""

_TERMS = {"late_percent_per_day": "10", "most_late_percent": "50", "deals": 500}
FIELDS = {
    "milestones": {"milestones": [{"kind": "works", "points": "20"}], "regrade": True, **_TERMS},
    "milestones_form": {
        "works": "20",
        "rank": "5",
        "opponent0": "random",
        "percent0": 80,
        "points0": "30",
        **_TERMS,
    },
    "secret_bot": {"name": "new", "file": LAST_LEGAL},
    "override": {"points": "12.5", "reason": "Agreed in person"},
}
