from django.urls import path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.routers import SimpleRouter

from arena.api import (
    accounts,
    bots,
    moderation,
    operations,
    profiles,
    ratings,
    reviews,
    sign_on,
    tournaments,
    tryouts,
    versions,
)
from arena.api.contests import contest_routes
from arena.api.courses import agenda, course_routes
from arena.api.grading import grading_routes
from arena.api.matches import match_routes, showcase, watch_and_play

app_name = "api"

router = SimpleRouter()
router.register("bots", bots.BotViewSet, "bot")
router.register("tournaments", tournaments.TournamentViewSet, "tournament")
router.register("matches", match_routes.MatchViewSet, "match")
router.register("contests", contest_routes.ContestViewSet, "contest")
router.register("contests", grading_routes.GradingViewSet, "grading")
router.register("courses", course_routes.CourseViewSet, "course")
router.register("users", profiles.ProfileViewSet, "profile")
router.register("tokens", accounts.TokenViewSet, "token")

browser = SpectacularSwaggerSplitView.as_view(
    url_name="api:schema", template_name="operations/api_docs.html"
)

urlpatterns = [
    path("games/", operations.GameList.as_view(), name="games"),
    path("games/<slug:game>/showcase/", showcase.Showcase.as_view(), name="showcase"),
    path("leaderboards/<slug:game>/", ratings.Leaderboard.as_view(), name="leaderboard"),
    path("challenges/", tournaments.Challenges.as_view(), name="challenges"),
    path("account/", accounts.Account.as_view(), name="account"),
    path("agenda/", agenda.Agenda.as_view(), name="agenda"),
    path("account/sign-on/", sign_on.AccountSignOn.as_view(), name="account-sign-on"),
    path("account/renamings/", accounts.Renamings.as_view(), name="renamings"),
    path("account/renamings/seen/", accounts.RenamingsSeen.as_view(), name="renamings-seen"),
    path("moderation/names/", moderation.Names.as_view(), name="names"),
    path("moderation/names/<slug:kind>/<int:pk>/", moderation.OneName.as_view(), name="name"),
    path("moderation/history/", moderation.History.as_view(), name="moderation-history"),
    path("moderation/accounts/<int:pk>/", moderation.OneAccount.as_view(), name="set-active"),
    path("invitations/", accounts.Invitations.as_view(), name="invitations"),
    path("about/", operations.About.as_view(), name="about"),
    path("status/", operations.Status.as_view(), name="status"),
    path("matches/<int:pk>/games/<int:game>/", watch_and_play.MatchReplay.as_view(), name="replay"),
    path("replays/", watch_and_play.LogReplay.as_view(), name="log-replay"),
    path("plays/", watch_and_play.NewPlay.as_view(), name="plays"),
    path("plays/<slug:key>/", watch_and_play.OnePlay.as_view(), name="play"),
    path("plays/<slug:key>/hint/", watch_and_play.PlayHint.as_view(), name="play-hint"),
    path(
        "plays/<slug:key>/games/<int:game>/",
        watch_and_play.PlayReplay.as_view(),
        name="play-replay",
    ),
    path("plays/<slug:key>/review/", reviews.PlayReview.as_view(), name="play-review"),
    path(
        "matches/<int:pk>/games/<int:game>/reviews/<int:seat>/",
        reviews.MatchReview.as_view(),
        name="review",
    ),
    path("bots/<int:pk>/habits/", reviews.Habits.as_view(), name="habits"),
    path("bots/<int:pk>/versions/<int:number>/files/", versions.Files.as_view(), name="bot-files"),
    path("bots/<int:pk>/changes/", versions.Changes.as_view(), name="bot-changes"),
    path("tryouts/", tryouts.NewTryout.as_view(), name="tryouts"),
    path("tryouts/<int:pk>/", tryouts.OneTryout.as_view(), name="tryout"),
    path("tryouts/<int:pk>/games/<int:game>/", tryouts.TryoutReplay.as_view(), name="try-replay"),
    path("contests/<int:pk>/tryouts/", tryouts.NewContestTryout.as_view(), name="contest-tryouts"),
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", browser, name="docs"),
    *router.urls,
]
