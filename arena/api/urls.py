from django.urls import path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.routers import SimpleRouter

from arena.api import about, accounts, bots, contests, games, matches, tournaments, watching

app_name = "api"

router = SimpleRouter()
router.register("bots", bots.BotViewSet, "bot")
router.register("tournaments", tournaments.TournamentViewSet, "tournament")
router.register("matches", matches.MatchViewSet, "match")
router.register("contests", contests.ContestViewSet, "contest")
router.register("tokens", accounts.TokenViewSet, "token")

browser = SpectacularSwaggerSplitView.as_view(url_name="api:schema", template_name="api_docs.html")

urlpatterns = [
    path("games/", games.GameList.as_view(), name="games"),
    path("leaderboards/<slug:game>/", games.Leaderboard.as_view(), name="leaderboard"),
    path("challenges/", tournaments.Challenges.as_view(), name="challenges"),
    path("account/", accounts.Account.as_view(), name="account"),
    path("invitations/", accounts.Invitations.as_view(), name="invitations"),
    path("about/", about.About.as_view(), name="about"),
    path("status/", about.Status.as_view(), name="status"),
    path("matches/<int:pk>/games/<int:game>/", watching.MatchReplay.as_view(), name="replay"),
    path("replays/", watching.LogReplay.as_view(), name="log-replay"),
    path("plays/", watching.NewPlay.as_view(), name="plays"),
    path("plays/<slug:key>/", watching.OnePlay.as_view(), name="play"),
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", browser, name="docs"),
    *router.urls,
]
