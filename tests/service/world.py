"""Short ways to set a scene, through the same services that pages and the API call."""

import html
import re
from dataclasses import replace
from itertools import count

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from arena import scheduler, tasks
from arena.models import HOUSE, Board, Bot, Tournament, User
from arena.services.accounts import tokens
from arena.services.bots import checks, tryouts, uploads
from arena.services.matches import human_play
from arena.services.tournaments import scheduling

PASSWORD = "correct horse battery"
LAST_LEGAL = "def act(view):\n    return view.legal[-1]\n"
BROKEN = "def act(view):\n    return 1 / 0\n"

_edits = count()

# A job's watch has its own connection, which cannot see what a test has not committed.
play_next = replace(tasks.MATCHES, look_every=600).do_next
check_next = replace(tasks.SHORT_JOBS, kinds=[checks.JOBS], look_every=600).do_next
advance_next = replace(tasks.SHORT_JOBS, kinds=[human_play.JOBS], look_every=600).do_next
try_next = replace(tasks.SHORT_JOBS, kinds=[tryouts.JOBS], look_every=600).do_next


def claim_next():
    turn = tasks.MATCHES.claim()
    return turn and turn.job


def edited():
    """A working bot whose file is like no other, so that it makes a new version."""
    return upload(f"{LAST_LEGAL}# {next(_edits):06}\n")


def upload(source=LAST_LEGAL, name="bot.py"):
    return SimpleUploadedFile(name, source.encode() if isinstance(source, str) else source)


class World:
    def __init__(self, sandbox):
        self.sandbox = sandbox

    def user(self, name, **rights):
        return User.objects.create_user(name, password=PASSWORD, **rights)

    def browser(self, user=None):
        client = Client()
        if user:
            client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        return client

    def api(self, user):
        _, key = tokens.issue_token(user=user, label="test")
        return Client(headers={"Authorization": f"Token {key}"})

    def house(self, name, game="expoker"):
        return Bot.objects.get(owner__username=HOUSE, game=game, name=name)

    def bot(self, user, name="mine", source=LAST_LEGAL, game="expoker"):
        """Uploaded and checked."""
        bot = uploads.submit_bot(user=user, game=game, name=name, file=upload(source)).version.bot
        self.check_uploads()
        bot.refresh_from_db()
        return bot

    def tournament(self, user, **fields):
        """Scheduled, and not yet started."""
        fields = {"name": "cup", "game": "expoker", "seats": 2, "deals": 1} | fields
        return scheduling.schedule(user=user, draft=scheduling.Draft(**fields))

    def check_uploads(self):
        while check_next(self.sandbox):
            pass

    def tick(self):
        Board.objects.update(refit_after=timezone.now())  # so that no test waits for a rest
        scheduler.tick()

    def settle(self, most_matches=500):
        """Does the scheduler's and the workers' jobs until none is left."""
        for _ in range(most_matches):
            self.check_uploads()
            self.tick()
            self.tick()  # ending one round can schedule another
            if not play_next(self.sandbox):
                due = Tournament.objects.filter(status="scheduled", starts_at__lte=timezone.now())
                if not due.exists():
                    return
        raise AssertionError("the arena did not come to rest")


def refusal_in(response):
    """What a page's form or the API says is wrong, or "" if it said yes."""
    if response["Content-Type"] == "application/json":
        said = response.json().values() if response.status_code >= 400 else []
        return " ".join(each if isinstance(each, str) else " ".join(each) for each in said)
    # Only what takes the focus counts, since an error that is out of sight is none.
    focused = r'(?:autofocus role="alert"|<span class="problem")>(.*?)</(?:p|span)>'
    errors = re.findall(focused, response.content.decode(), re.DOTALL)
    assert errors or response.status_code == 302, response.status_code
    return html.unescape(" ".join(errors))
