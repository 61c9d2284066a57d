"""The routes of a course's students and their teams. They are read as in `route_table.py`."""

# Columns: anonymous, stranger, student, assistant, teacher, admin.
PAGES = """
GET  /courses/{course}/students/                        in 404 403 200 200 200
POST /courses/{course}/students/                        in 404 403 403 302 302 roster
GET  /courses/{course}/roster/                          in 404 403 403 302 302
POST /courses/{course}/roster/                          in 404 403 403 302 302
POST /courses/{course}/invitation/                      in 404 403 403 302 302
GET  /courses/{course}/students/{newcomer}/section/     in 404 403 403 200 200
POST /courses/{course}/students/{newcomer}/section/     in 404 403 403 302 302 section
POST /courses/{course}/students/{newcomer}/leave/       in 404 403 403 302 302
POST /courses/{course}/students/{newcomer}/return/      in 404 403 403 302 302
POST /courses/{course}/students/{newcomer}/remove/      in 404 403 403 302 302
POST /courses/{course}/students/{newcomer}/link/        in 404 403 403 302 302
POST /courses/{course}/students/9999/leave/             in 404 403 403 404 404
POST /contests/{homework}/manage/                       in 404 403 403 302 302 roster
POST /contests/{homework}/roster/                       in 404 403 403 302 302
POST /contests/{homework}/invitation/                   in 404 403 403 302 302
POST /contests/{homework}/members/{newcomer_row}/link/  in 404 403 403 302 302
GET  /contests/{homework}/team/join/                    in 404 200 200 200 200
POST /contests/{homework}/team/leave/                   in 404 302 403 403 403
"""

API = """
POST   courses/accept/                                  401 404 404 404 404 404 course_link
GET    courses/{course}/invitation/                     401 404 403 403 200 200
POST   courses/{course}/invitation/                     401 404 403 403 200 200
POST   courses/{course}/roster/                         401 404 403 403 200 200 roster
POST   courses/{course}/roster/preview/                 401 404 403 403 200 200 roster
GET    courses/{course}/links/                          401 404 403 403 200 200
GET    courses/{course}/students/                       401 404 403 200 200 200
PATCH  courses/{course}/students/{newcomer}/            401 404 403 403 200 200 section
DELETE courses/{course}/students/{newcomer}/            401 404 403 403 204 204
POST   courses/{course}/students/{newcomer}/leave/      401 404 403 403 200 200
POST   courses/{course}/students/{newcomer}/return/     401 404 403 403 200 200
POST   courses/{course}/students/{newcomer}/link/       401 404 403 403 200 200
POST   contests/{homework}/roster/                      401 404 403 403 400 400 roster
POST   contests/{homework}/roster/preview/              401 404 403 403 200 200 roster
GET    contests/{homework}/links/                       404 404 403 403 200 200
POST   contests/{homework}/members/{newcomer_row}/link/ 401 404 403 403 200 200
POST   contests/{homework}/invitation/                  401 404 403 403 200 200
POST   contests/{homework}/team/leave/                  401 404 200 403 403 403
DELETE contests/{homework}/entrants/{classmate}/        401 404 403 403 400 400
"""

FIELDS = {"section": {"section": "B2"}, "course_link": {"invitation": "wrong", "name": "Kim"}}
