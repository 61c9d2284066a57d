from django.contrib.auth import views as auth
from django.urls import URLPattern, URLResolver, include, path

from arena.models import Contest, Course
from arena.web import (
    copying,
    feed,
    gradebook,
    home,
    moderation,
    profiles,
    ratings,
    reviews,
    tournaments,
)
from arena.web.accounts import account_pages, name_pages, sign_on_pages
from arena.web.bots import bot_pages, sharing_pages, source_pages, uploading
from arena.web.contests import entrant_pages, organiser_pages, roster_preview, rulings
from arena.web.courses import course_pages, end_of_term, staff_pages, student_pages
from arena.web.grading import grading_pages
from arena.web.matches import match_pages, watch_and_play
from arena.web.operations import manual, status, workbench

_accounts = [
    path("", account_pages.account, name="account"),
    path("signup/", account_pages.sign_up, name="sign-up"),
    path("login/", auth.LoginView.as_view(template_name="accounts/sign_in.html"), name="sign-in"),
    path("logout/", auth.LogoutView.as_view(), name="sign-out"),
    path("sso/", sign_on_pages.start, name="sign-on"),
    path("sso/callback/", sign_on_pages.come_back, name="sign-on-return"),
    path("sso/first/", sign_on_pages.first_time, name="sign-on-first"),
    path("sso/disconnect/", sign_on_pages.disconnect, name="sign-on-disconnect"),
    path("password/", account_pages.change_password, name="change-password"),
    path("email/", account_pages.change_email, name="change-email"),
    path("pseudonym/", name_pages.change_pseudonym, name="change-pseudonym"),
    path("renamings/seen/", name_pages.renamings_seen, name="renamings-seen"),
    path("forgotten/", account_pages.forgotten_password, name="forgotten-password"),
    path("reset/<slug:uidb64>/<slug:token>/", account_pages.reset_password, name="reset-password"),
    path("tokens/<int:pk>/revoke/", account_pages.revoke_token, name="revoke-token"),
    path("invite/", account_pages.invite, name="invite"),
    path("delete/", account_pages.delete_account, name="delete-account"),
]

_bot = [
    path("", bot_pages.detail, name="bot"),
    path("versions/<int:number>/", source_pages.source, name="bot-source"),
    path("changes/", source_pages.what_changed, name="bot-changes"),
    path("versions/<int:number>/activate/", bot_pages.activate, name="bot-activate"),
    path("versions/<int:number>/publish/", sharing_pages.publish, name="bot-publish"),
    path("versions/<int:number>/withdraw/", sharing_pages.withdraw, name="bot-withdraw"),
    path("describe/", sharing_pages.describe, name="bot-describe"),
    path("challenge/", bot_pages.challenge, name="bot-challenge"),
    path("habits/", reviews.find_habits, name="bot-habits"),
    path("retire/", bot_pages.retire, name="bot-retire"),
    path("delete/", bot_pages.delete, name="bot-delete"),
]

_tournament = [
    path("", tournaments.detail, name="tournament"),
    path("edit/", tournaments.schedule, name="tournament-edit"),
    path("cancel/", tournaments.cancel, name="tournament-cancel"),
    path("retry/", tournaments.retry, name="tournament-retry"),
    path("season/", tournaments.season, name="tournament-season"),
    path("end-series/", tournaments.end_series, name="tournament-end-series"),
]

_grading = [
    path("", grading_pages.overview, name="contest-grading"),
    path("edit/", grading_pages.edit, name="contest-milestones"),
    path("retry/", grading_pages.retry, name="contest-grading-retry"),
    path("bots/new/", grading_pages.upload_bot, name="secret-bot-upload"),
    path("bots/<int:bot>/delete/", grading_pages.delete_bot, name="secret-bot-delete"),
    path("<int:entrant>/", grading_pages.entrant_points, name="entrant-points"),
    path("<int:entrant>/withdraw/", grading_pages.withdraw_override, name="override-withdraw"),
]

_contest: list[URLPattern | URLResolver] = [
    path("", entrant_pages.detail, name="contest"),
    path("join/", entrant_pages.join, name="contest-join"),
    path("team/join/", entrant_pages.join_team, name="contest-join-team"),
    path("team/leave/", entrant_pages.leave_team, name="contest-leave-team"),
    path("manage/", organiser_pages.manage, name="contest-manage"),
    path("roster/", roster_preview.preview, name="contest-roster"),
    path("edit/", organiser_pages.edit, name="contest-edit"),
    path("gradebook/", gradebook.page, {"kind": Contest}, name="contest-gradebook"),
    path("similar/", copying.index, name="contest-copying"),
    path("similar/<int:pair>/", copying.side_by_side, name="contest-similar-pair"),
    path("grading/", include(_grading)),
    path("practice/", organiser_pages.practice, name="contest-practice"),
    path("close/", organiser_pages.close, name="contest-close"),
    path("publish/", organiser_pages.publish, name="contest-publish"),
    path("rulings/", rulings.index, name="contest-rulings"),
    path("copy/", end_of_term.copy_contest, name="contest-copy"),
    path("archive/", end_of_term.archive, {"kind": Contest}, name="contest-archive"),
    path("unarchive/", end_of_term.bring_back, {"kind": Contest}, name="contest-unarchive"),
    path("delete/", end_of_term.delete, {"kind": Contest}, name="contest-delete"),
    path("invitation/", organiser_pages.replace_invitation, name="contest-replace-invitation"),
    path("members/<int:member>/link/", organiser_pages.reissue_link, name="contest-reissue-link"),
    path("entrants/<int:entrant>/extend/", rulings.extend, name="entrant-extend"),
    path("entrants/<int:entrant>/disqualify/", rulings.disqualify, name="entrant-disqualify"),
    path("entrants/<int:entrant>/reinstate/", rulings.reinstate, name="entrant-reinstate"),
    path("entrants/<int:entrant>/remove/", rulings.remove, name="entrant-remove"),
]

_course = [
    path("", course_pages.detail, name="course"),
    path("edit/", course_pages.edit, name="course-edit"),
    path("contests/new/", course_pages.new_contest, name="course-new-contest"),
    path("roster/", student_pages.roster, name="course-roster"),
    path("invitation/", student_pages.replace_invitation, name="course-replace-invitation"),
    path("students/", student_pages.index, name="course-students"),
    path("students/<int:student>/section/", student_pages.section, name="student-section"),
    path("students/<int:student>/leave/", student_pages.leave, name="student-leave"),
    path("students/<int:student>/return/", student_pages.bring_back, name="student-return"),
    path("students/<int:student>/remove/", student_pages.remove, name="student-remove"),
    path("students/<int:student>/link/", student_pages.reissue_link, name="student-link"),
    path("copy/", end_of_term.copy_course, name="course-copy"),
    path("archive/", end_of_term.archive, {"kind": Course}, name="course-archive"),
    path("unarchive/", end_of_term.bring_back, {"kind": Course}, name="course-unarchive"),
    path("delete/", end_of_term.delete, {"kind": Course}, name="course-delete"),
    path("gradebook/", gradebook.page, {"kind": Course}, name="course-gradebook"),
    path("staff/", staff_pages.index, name="course-staff"),
    path("staff/<int:member>/role/", staff_pages.change_role, name="course-staff-role"),
    path("staff/<int:member>/remove/", staff_pages.remove, name="course-staff-remove"),
    path(
        "staff/invitations/<int:invitation>/withdraw/",
        staff_pages.withdraw,
        name="course-staff-withdraw",
    ),
]

urlpatterns = [
    path("", home.page, name="home"),
    path("leaderboards/<slug:game>/", ratings.leaderboard, name="leaderboard"),
    path("bots/", bot_pages.own_bots, name="bots"),
    path("bots/new/", uploading.new_bot, name="bot-new"),
    path("bots/open-source/", sharing_pages.open_source, name="open-source"),
    path("bots/<int:pk>/", include(_bot)),
    path("tournaments/", tournaments.index, name="tournaments"),
    path("tournaments/new/", tournaments.schedule, name="tournament-new"),
    path("tournaments/<int:pk>/", include(_tournament)),
    path("feed/", feed.ResultsFeed(), name="feed"),
    path("users/<str:name>/", profiles.profile, name="profile"),
    path("matches/<int:pk>/", match_pages.detail, name="match"),
    path("contests/", entrant_pages.index, name="contests"),
    path("contests/new/", organiser_pages.new, name="contest-new"),
    path("contests/<int:pk>/", include(_contest)),
    path("courses/", course_pages.index, name="courses"),
    path("courses/new/", course_pages.new, name="course-new"),
    path("courses/staff/<slug:token>/", staff_pages.accept, name="staff-invitation"),
    path("courses/<int:pk>/", include(_course)),
    path("join/<slug:invitation>/", student_pages.accept_invitation, name="contest-invitation"),
    path("accounts/", include(_accounts)),
    path("link/<slug:token>/", account_pages.link, name="link"),
    path("watch/", match_pages.watch, name="watch"),
    path("play/<slug:game>/", watch_and_play.play, name="play"),
    path("play/<slug:game>/review/", reviews.own_game, name="play-review"),
    path("docs/", manual.page, name="manual"),
    path("docs/<path:name>/", manual.page, name="manual-page"),
    path("moderation/", moderation.index, name="moderation"),
    path("moderation/<slug:kind>/<int:pk>/", moderation.rename, name="moderation-rename"),
    path("healthz", status.healthz, name="healthz"),
    path("metrics", status.prometheus, name="metrics"),
    path("status/", status.status, name="status"),
    path("workbench/", workbench.page, name="workbench"),
    path("workbench/<str:name>", workbench.wheel, name="workbench-wheel"),
]
