import pytest

from arena.models import VersionComparison
from arena.services.bots import uploads
from tests.service.contests.conftest import course  # noqa: F401
from tests.service.games.conftest import site  # noqa: F401
from tests.service.shortcuts import words
from tests.service.world import play_next, upload


class Author:
    """Someone who uploads one bot again and again."""

    def __init__(self, world, game):
        self.world, self.game, self.user = world, game, world.user("ann")
        self.api, self.browser = world.api(self.user), world.browser(self.user)

    def upload(self, *sources, name="bot.py"):
        for source in sources:
            file = upload(source, name)
            stored = uploads.submit_bot(user=self.user, game=self.game, name="mine", file=file)
            self.bot = stored.version.bot
            self.world.check_uploads()
        self.bot.refresh_from_db()
        self.page, self.url = f"/bots/{self.bot.pk}/", f"/api/v1/bots/{self.bot.pk}/"
        VersionComparison.objects.update(seed="the same every time")

    def play(self, turns=300):
        """Returns how many turns the workers took."""
        return next((n for n in range(turns) if not play_next(self.world.sandbox)), turns)

    def comparisons(self):
        return [version["comparison"] for version in self.api.get(self.url).json()["versions"]]

    def verdicts(self):
        return [each and each["verdict"] for each in self.comparisons()]

    def reads(self, path=""):
        return words(self.browser.get(self.page + path))


@pytest.fixture
def ann(site, games, settings):  # noqa: F811
    """She writes bots for a game of one move, which keeps the tests short."""
    settings.ARENA_COMPARE = True
    games.add()
    site.restart()
    return Author(site, "high_card")
