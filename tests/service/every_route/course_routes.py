"""The routes of a course and of a contest in it. They are read as in `route_table.py`."""

from datetime import date, timedelta

_NEXT_TERM = str(date.today() + timedelta(days=180))

# Columns: anonymous, stranger, student, assistant, teacher, admin.
PAGES = """
GET  /                                          200 200 200 200 200 200
GET  /courses/                                   in 200 200 200 200 200
GET  /courses/new/                               in 200 403 403 200 200
POST /courses/new/                               in 302 403 403 302 302 course
GET  /courses/{course}/                          in 404 200 200 200 200
GET  /courses/{course}/edit/                     in 404 403 403 200 200
POST /courses/{course}/edit/                     in 404 403 403 302 302 course
GET  /courses/{course}/contests/new/             in 404 403 403 200 200
POST /courses/{course}/contests/new/             in 404 403 403 302 302 contest_form
GET  /courses/{course}/copy/                     in 404 403 403 200 200
POST /courses/{course}/copy/                     in 404 403 403 302 302 course_copy
POST /courses/{course}/archive/                  in 404 403 403 302 302
POST /courses/{course}/unarchive/                in 404 403 403 302 302
GET  /courses/{course}/delete/                   in 404 403 403 200 200
POST /courses/{course}/delete/                   in 404 403 403 302 302 course_name
GET  /courses/{course}/staff/                    in 404 403 200 200 200
POST /courses/{course}/staff/                    in 404 403 403 302 302 staff_invitation
GET  /courses/{course}/staff/{assistant}/role/   in 404 403 403 200 200
POST /courses/{course}/staff/{assistant}/role/   in 404 403 403 302 302 role
POST /courses/{course}/staff/{assistant}/remove/ in 404 403 302 302 302
POST /courses/{course}/staff/{teacher}/remove/   in 404 403 403 302 302
POST /courses/{course}/staff/invitations/{staff_invitation}/withdraw/  in 404 403 403 302 302
GET  /courses/staff/wrong/                       in 404 404 404 404 404
POST /courses/staff/wrong/                       in 404 404 404 404 404

GET  /bots/{homework_entry}/versions/1/         404 404 200 200 200 200
POST /bots/{homework_entry}/                    404 404 302 403 403 403 file
POST /bots/{homework_entry}/delete/              in 404 302 403 403 302
GET  /contests/{homework}/rulings/               in 404 403 200 200 200
GET  /contests/{homework}/copy/                  in 404 403 403 200 200
POST /contests/{homework}/copy/                  in 404 403 403 302 302 contest_copy_form
POST /contests/{homework}/archive/               in 404 403 403 302 302
POST /contests/{homework}/unarchive/             in 404 403 403 302 302
GET  /contests/{homework}/delete/                in 404 403 403 200 200
POST /contests/{homework}/delete/                in 404 403 403 302 302 homework_name
POST /contests/{homework}/                      404 404 302 403 403 403 file
GET  /contests/{homework}/                      404 404 200 200 200 200
GET  /courses/{course}/gradebook/                in 404 403 200 200 200
GET  /contests/{homework}/gradebook/             in 404 403 200 200 200
GET  /contests/{homework}/similar/               in 404 403 200 200 200
POST /contests/{homework}/similar/               in 404 403 302 302 302
GET  /contests/{homework}/similar/{pair}/        in 404 403 200 200 200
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
GET    agenda/                                  401 200 200 200 200 200
GET    agenda/?course={course}                  401 404 200 200 200 200
GET    courses/                                 401 200 200 200 200 200
POST   courses/                                 401 201 403 403 201 201 course
GET    courses/{course}/                        401 404 200 200 200 200
PATCH  courses/{course}/                        401 404 403 403 200 200 course
DELETE courses/{course}/                        401 404 403 403 204 204 course_name
POST   courses/{course}/copy/                   401 404 403 403 201 201 course_copy
POST   courses/{course}/archive/                401 404 403 403 400 400
POST   courses/{course}/unarchive/              401 404 403 403 200 200
GET    courses/{course}/staff/                  401 404 403 200 200 200
PATCH  courses/{course}/staff/{assistant}/      401 404 403 403 200 200 role
DELETE courses/{course}/staff/{assistant}/      401 404 403 204 204 204
DELETE courses/{course}/staff/{teacher}/        401 404 403 403 400 400
GET    courses/{course}/staff/invitations/      401 404 403 403 200 200
POST   courses/{course}/staff/invitations/      401 404 403 403 201 201 staff_invitation
DELETE courses/{course}/staff/invitations/{staff_invitation}/  401 404 403 403 204 204
POST   courses/staff/accept/                    401 404 404 404 404 404 staff_link

GET    bots/{homework_entry}/versions/1/source/  404 404 200 200 200 200
GET    bots/{homework_entry}/versions/1/console/ 404 404 200 404 404 404
POST   bots/{homework_entry}/activate/          401 404 200 403 403 403 version
GET    contests/?course={course}                200 200 200 200 200 200
DELETE contests/{homework}/                     401 404 403 403 204 204 homework_name
POST   contests/{homework}/copy/                401 404 403 403 201 201 contest_copy
POST   contests/{homework}/archive/             401 404 403 403 400 400
POST   contests/{homework}/unarchive/           401 404 403 403 200 200
GET    contests/{homework}/rulings/             401 404 403 200 200 200
GET    contests/{homework}/                     404 404 200 200 200 200
PATCH  contests/{homework}/                     401 404 403 403 200 200 contest
POST   contests/{homework}/practice/            401 404 403 403 201 201 practice
POST   contests/{homework}/close/               401 404 403 403 200 200
POST   contests/{homework}/publish/             401 404 403 403 400 400
GET    contests/{homework}/entrants/            401 404 403 200 200 200
GET    contests/{homework}/grades/              401 404 403 200 200 200
GET    courses/{course}/gradebook/              401 404 403 200 200 200
GET    courses/{course}/gradebook/csv/          401 404 403 400 400 400
GET    contests/{homework}/gradebook/           401 404 403 200 200 200
GET    contests/{homework}/gradebook/canvas/    401 404 403 400 400 400
GET    contests/{homework}/comparison/          401 404 403 200 200 200
POST   contests/{homework}/comparison/          401 404 403 202 202 202
GET    contests/{homework}/similar/             401 404 403 200 200 200
GET    contests/{homework}/similar/{pair}/      401 404 403 200 200 200
GET    contests/{homework}/sources/             401 404 403 200 200 200
POST   contests/{homework}/entrants/{classmate}/extend/      401 404 403 200 200 200 extension
POST   contests/{homework}/entrants/{classmate}/disqualify/  401 404 403 403 200 200 reason
POST   contests/{homework}/entrants/{classmate}/reinstate/   401 404 403 403 200 200
"""

FIELDS = {
    "course": {"name": "new", "description": "*Welcome*", "time_zone": "Asia/Shanghai"},
    "course_copy": {"name": "next term", "first_deadline": _NEXT_TERM},
    "course_name": {"name": "hush-course"},
    "homework_name": {"name": "hush-homework"},
    "contest_copy": {"name": "again", "deadline": f"{_NEXT_TERM}T12:00Z"},
    "contest_copy_form": {"name": "again", "deadline": f"{_NEXT_TERM}T12:00", "time_zone": "UTC"},
    "role": {"role": "teacher"},
    "staff_invitation": {"role": "assistant", "note": "Kim"},
    "staff_link": {"invitation": "wrong"},
}
