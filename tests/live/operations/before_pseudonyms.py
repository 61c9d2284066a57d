"""An arena's contents, with logs that name each bot's owner by user name, as they once did."""

import json
import subprocess
import sys

from tests.samples.stored import contents


def of(arena):
    options = {"env": arena.environment, "cwd": contents.STORED.parents[2], "timeout": 300}
    return json.loads(subprocess.check_output([sys.executable, "-m", __name__], **options))


if __name__ == "__main__":
    contents.load_django()
    from arena.models import Bot

    Bot.owner_name = property(lambda bot: bot.owner.username if bot.owner else "(deleted)")
    print(json.dumps(contents.read()))
