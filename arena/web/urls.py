from django.contrib.auth import views as auth
from django.urls import include, path

from arena.web import (
    accounts,
    bots,
    contests,
    leaderboards,
    manual,
    matches,
    operations,
    organising,
    rosters,
    tournaments,
    watching,
    workbench,
)

_accounts = [
    path("", accounts.account, name="account"),
    path("signup/", accounts.sign_up, name="sign-up"),
    path("login/", auth.LoginView.as_view(template_name="accounts/sign_in.html"), name="sign-in"),
    path("logout/", auth.LogoutView.as_view(), name="sign-out"),
    path("password/", accounts.change_password, name="change-password"),
    path("email/", accounts.change_email, name="change-email"),
    path("forgotten/", accounts.forgotten_password, name="forgotten-password"),
    path("reset/<slug:uidb64>/<slug:token>/", accounts.reset_password, name="reset-password"),
    path("tokens/<int:pk>/revoke/", accounts.revoke_token, name="revoke-token"),
    path("invite/", accounts.invite, name="invite"),
    path("delete/", accounts.delete_account, name="delete-account"),
]

_bot = [
    path("", bots.detail, name="bot"),
    path("versions/<int:number>/", bots.source, name="bot-source"),
    path("versions/<int:number>/activate/", bots.activate, name="bot-activate"),
    path("challenge/", bots.challenge, name="bot-challenge"),
    path("retire/", bots.retire, name="bot-retire"),
    path("delete/", bots.delete, name="bot-delete"),
]

_tournament = [
    path("", tournaments.detail, name="tournament"),
    path("edit/", tournaments.edit, name="tournament-edit"),
    path("cancel/", tournaments.cancel, name="tournament-cancel"),
    path("retry/", tournaments.retry, name="tournament-retry"),
]

_contest = [
    path("", contests.detail, name="contest"),
    path("join/", contests.join, name="contest-join"),
    path("manage/", organising.manage, name="contest-manage"),
    path("roster/", rosters.preview, name="contest-roster"),
    path("edit/", organising.edit, name="contest-edit"),
    path("practice/", organising.practice, name="contest-practice"),
    path("close/", organising.close, name="contest-close"),
    path("publish/", organising.publish, name="contest-publish"),
    path("invitation/", organising.replace_invitation, name="contest-replace-invitation"),
    path("members/<int:member>/link/", organising.reissue_link, name="contest-reissue-link"),
    path("entrants/<int:entrant>/extend/", organising.extend, name="entrant-extend"),
    path("entrants/<int:entrant>/disqualify/", organising.disqualify, name="entrant-disqualify"),
    path("entrants/<int:entrant>/reinstate/", organising.reinstate, name="entrant-reinstate"),
    path("entrants/<int:entrant>/remove/", organising.remove, name="entrant-remove"),
]

urlpatterns = [
    path("", leaderboards.home, name="home"),
    path("leaderboards/<slug:game>/", leaderboards.leaderboard, name="leaderboard"),
    path("bots/", bots.own_bots, name="bots"),
    path("bots/new/", bots.new, name="bot-new"),
    path("bots/<int:pk>/", include(_bot)),
    path("tournaments/", tournaments.index, name="tournaments"),
    path("tournaments/new/", tournaments.new, name="tournament-new"),
    path("tournaments/<int:pk>/", include(_tournament)),
    path("matches/<int:pk>/", matches.detail, name="match"),
    path("contests/", contests.index, name="contests"),
    path("contests/new/", organising.new, name="contest-new"),
    path("contests/<int:pk>/", include(_contest)),
    path("join/<slug:invitation>/", contests.accept_invitation, name="contest-invitation"),
    path("accounts/", include(_accounts)),
    path("link/<slug:token>/", accounts.link, name="link"),
    *watching.urlpatterns,
    *manual.urlpatterns,
    *operations.urlpatterns,
    *workbench.urlpatterns,
]
