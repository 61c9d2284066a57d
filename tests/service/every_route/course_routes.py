"""The routes of a course and of a contest in it. They are read as in `route_table.py`."""

# Columns: anonymous, stranger, student, assistant, teacher, admin.
PAGES = """
GET  /courses/                                   in 200 200 200 200 200
GET  /courses/new/                               in 200 403 403 200 200
POST /courses/new/                               in 302 403 403 302 302 course
GET  /courses/{course}/                          in 404 200 200 200 200
GET  /courses/{course}/edit/                     in 404 403 403 200 200
POST /courses/{course}/edit/                     in 404 403 403 302 302 course
GET  /courses/{course}/contests/new/             in 404 403 403 200 200
POST /courses/{course}/contests/new/             in 404 403 403 302 302 contest_form

GET  /contests/{homework}/                      404 404 200 200 200 200
GET  /contests/{homework}/manage/                in 404 403 200 200 200
POST /contests/{homework}/edit/                  in 404 403 403 302 302 contest_form
POST /contests/{homework}/practice/              in 404 403 403 302 302 practice_form
POST /contests/{homework}/close/                 in 404 403 403 302 302
POST /contests/{homework}/publish/               in 404 403 403 302 302
POST /contests/{homework}/entrants/{classmate}/extend/      in 404 403 302 302 302 extension_form
POST /contests/{homework}/entrants/{classmate}/disqualify/  in 404 403 403 302 302 reason
POST /contests/{homework}/entrants/{classmate}/reinstate/   in 404 403 403 302 302
POST /contests/{homework}/entrants/{classmate}/remove/      in 404 403 403 302 302
"""

API = """
GET    courses/                                 401 200 200 200 200 200
POST   courses/                                 401 201 403 403 201 201 course
GET    courses/{course}/                        401 404 200 200 200 200
PATCH  courses/{course}/                        401 404 403 403 200 200 course

GET    contests/{homework}/                     404 404 200 200 200 200
PATCH  contests/{homework}/                     401 404 403 403 200 200 contest
POST   contests/{homework}/practice/            401 404 403 403 201 201 practice
POST   contests/{homework}/close/               401 404 403 403 200 200
POST   contests/{homework}/publish/             401 404 403 403 400 400
GET    contests/{homework}/entrants/            401 404 403 200 200 200
GET    contests/{homework}/grades/              401 404 403 200 200 200
GET    contests/{homework}/sources/             401 404 403 200 200 200
POST   contests/{homework}/entrants/{classmate}/extend/      401 404 403 200 200 200 extension
POST   contests/{homework}/entrants/{classmate}/disqualify/  401 404 403 403 200 200 reason
POST   contests/{homework}/entrants/{classmate}/reinstate/   401 404 403 403 200 200
"""

FIELDS = {
    "course": {"name": "new", "description": "*Welcome*", "time_zone": "Asia/Shanghai"},
}
