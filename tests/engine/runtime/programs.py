"""Programs of the kinds that bots' authors write. Each is a folder, or the text of its bot.py."""

import gzip
import io
import lzma
import pickle
import zlib
from base64 import b85encode

import numpy


def _pickle_of(module, name):
    """An instance of that class with `favourite = 3`, as Python would have saved it."""
    return f"c{module}\n{name}\n)R}}Vfavourite\nK\x03sb.".encode()


def _saved(array):
    numpy.save(file := io.BytesIO(), array)
    return file.getvalue()


ARRAYS = pickle.dumps({"w": numpy.arange(5)})
MODEL = "class Model: pass\n"
LOAD_MODEL = "import pickle\nprint(pickle.load(open('m.pkl', 'rb')).favourite)\n"
ACT = "\ndef act(view):\n    return view.legal[0]\n"

FILES = {
    "writing and reading back": """
        import os
        print(os.path.exists("notes.txt"))
        for mode, text in (("w", "one\\n"), ("a", "twö\\n"), ("r+", "O"), ("a+", "three")):
            with open("notes.txt", mode) as file:
                print(file.write(text), file.tell(), file.mode, file.name)
        print(open("notes.txt").readlines(), os.path.getsize("notes.txt"))
        with open("notes.txt", "r+b", buffering=0) as file:
            file.seek(20), file.write(b"!"), file.seek(-8, 2), print(file.read())
            file.truncate(3)
        print("more", file=open("notes.txt", "a"))
        print(open("notes.txt").read())
        """,
    "a reader beside a writer": """
        writer, reader = open("log", "w", buffering=1), open("log")
        for word in ("a", "b"):
            print(word, file=writer)
            print(reader.read())
        """,
    "changing its own data": {
        "bot.py": """
            import json, pathlib
            path = pathlib.Path(__file__).with_name("memory.json")
            for _ in range(2):
                path.write_text(json.dumps(json.loads(path.read_text()) + 1))
            print(path.read_text())
            """,
        "memory.json": "0",
    },
    "saving safely": """
        import os, pickle
        with open("q.tmp", "wb") as file:
            pickle.dump({1: 2}, file)
            file.flush()
            os.fsync(file.fileno())
            print(os.fstat(file.fileno()).st_size > 0)
        os.replace("q.tmp", "q.pkl")
        os.close(os.open(".", os.O_RDONLY))
        print(pickle.load(open("q.pkl", "rb")), os.path.exists("q.tmp"))
        """,
    "descriptors": """
        import io, os, sys
        number = os.open("lock", os.O_CREAT | os.O_EXCL | os.O_RDWR)
        os.write(number, b"cards"), os.lseek(number, 1, 0), print(os.read(number, 2))
        with os.fdopen(number) as file:
            print(file.read())
        with io.FileIO("raw", "w") as file:
            file.write(b"x")
        print(io.FileIO("raw").read(), flush=True)
        os.write(sys.stdout.fileno(), b"direct\\n")
        """,
    "folders": """
        import glob, os, time
        from pathlib import Path
        os.makedirs("runs/1/models", exist_ok=True), os.makedirs("runs/1", exist_ok=True)
        Path("runs/2/x").mkdir(parents=True), Path("runs/2/x/done").touch()
        print(time.time() - Path("runs/2/x/done").stat().st_mtime < 60)
        Path("runs/2").rename("runs/best"), Path("gone").unlink(missing_ok=True)
        os.chdir("runs/best"), Path("here").write_bytes(b"1"), os.chmod("here", 0o600)
        print(Path.cwd().name, Path("here").samefile("x/../here"), Path("here").is_symlink())
        os.chdir("../..")
        print(sorted(glob.glob("runs/**", recursive=True)), sorted(map(str, Path().glob("*/*/h*"))))
        os.removedirs("runs/1/models"), os.remove("runs/best/here")
        print(sorted(os.walk("runs")))
        """,
    "mistakes": """
        import os
        os.makedirs("full/inner"), open("file", "w").close()
        for attempt in (
            "open('no/x', 'w')", "open('file', 'x')", "open('full')", "open('file/x')", "open('')",
            "os.mkdir('file')", "os.rmdir('full')", "os.remove('full')", "os.listdir('file')",
            "os.rename('no', 'x')", "os.rename('full', 'full/x')", "os.rename('file', 'full')",
            "open('file').write('x')", "open('file', 'w').read()", "os.chdir('no')",
            "open('file', 'rw')", "open('file', 'wb').write('x')",
        ):
            try:
                eval(attempt)
            except Exception as error:
                print(type(error).__name__, getattr(error, "errno", None))
        """,
    "an empty folder": {
        "bot.py": "import os\nprint(os.listdir('logs'))\nopen('logs/game.txt', 'w').write('x')",
        "logs/": "",
    },
    "archives and tables": """
        import bz2, csv, gzip, lzma, zipfile
        for module in (bz2, gzip, lzma):
            for mode in ("wt", "at"):
                with module.open(module.__name__, mode) as file:
                    file.write(mode)
            print(module.open(module.__name__, "rt").read())
        with open("t.csv", "w", newline="") as file:
            csv.writer(file).writerows([[1, "a\\nb"]])
        with zipfile.ZipFile("all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write("t.csv"), archive.write("bot.py")
        zipfile.ZipFile("all.zip").extractall("out/deep")
        print(list(csv.reader(open("out/deep/t.csv", newline=""))))
        """,
    "other encodings": {
        "bot.py": """
            print(open("names.txt", encoding="GBK").read(), "ő".encode("iso-8859-2"))
            print("牌".encode("shift_jis"), "ж".encode("koi8-r"), "é.org".encode("idna"))
            """,
        "names.txt": "红桃".encode("gbk"),
    },
}

LOGGING = {
    "logging to a file": """
        import logging
        logging.basicConfig(filename="mybot.log", filemode="w", level=logging.DEBUG)
        logging.info("starting")
        print(open("mybot.log").read())
        """,
    "rotating logs": """
        import glob, logging
        from logging.handlers import RotatingFileHandler, TimedRotatingFileHandler
        log = logging.getLogger(__name__)
        log.addHandler(RotatingFileHandler("a.log", maxBytes=10, backupCount=2))
        log.addHandler(TimedRotatingFileHandler("b.log"))
        for number in range(9):
            log.warning("move %d", number)
        print([(name, open(name).read()) for name in sorted(glob.glob("*.log*"))])
        logging.disable()
        """,
    "configured logging": """
        import logging.config
        file = {"class": "logging.handlers.WatchedFileHandler", "filename": "c.log"}
        root = {"handlers": ["f"]}
        logging.config.dictConfig({"version": 1, "handlers": {"f": file}, "root": root})
        logging.error("one")
        with open("log.ini", "w") as ini:
            ini.write("[loggers]\\nkeys=root\\n[handlers]\\nkeys=\\n[formatters]\\nkeys=\\n")
            ini.write("[logger_root]\\nhandlers=\\n")
        logging.config.fileConfig("log.ini")
        print(open("c.log").read())
        """,
    "silencing itself": """
        import contextlib, os, sys
        with open(os.devnull, "w") as null, contextlib.redirect_stdout(null):
            print("unseen")
        sys.stdout = open("out.txt", "w")
        print("to the file", flush=True)
        sys.stdout = sys.__stdout__
        print(open("out.txt").read())
        """,
    "choosing the console's encoding": """
        import io, sys
        sys.stdin.reconfigure(encoding="utf-8"), sys.stdout.reconfigure(line_buffering=True)
        sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8")
        print("♠")
        """,
    "reopening the console": """
        import sys
        sys.stdout = open(sys.stdout.fileno(), "w", encoding="utf-8", closefd=False)
        print("♠")
        """,
}

DATA = {
    "saving arrays": """
        import numpy as np
        grid = np.arange(6.0).reshape(2, 3)
        np.save("a", grid.T), np.savez("b", x=grid), np.savez_compressed("c", x=grid)
        np.savetxt("d.csv.gz", grid), np.save("e", np.array([{1: 2}, None])), grid.dump("f")
        print(np.load("a.npy"), np.load("b.npz")["x"], np.load("c.npz")["x"])
        print(np.loadtxt("d.csv.gz"))
        print(np.load("e.npy", allow_pickle=True), np.load("f", allow_pickle=True))
        with open("two", "wb") as file:
            np.save(file, grid[0]), np.save(file, grid[:0]), np.save(file, np.float32(1))
        with open("two", "rb") as file:
            print(np.load(file), np.load(file), np.load(file))
        np.testing.assert_allclose(grid, grid)
        """,
    "a table that is not there yet": """
        import numpy as np
        try:
            np.loadtxt("learned.csv")
        except FileNotFoundError:
            print("starting afresh")
        """,
    "raw and mapped arrays": {
        "bot.py": """
            import numpy as np
            table = np.load("t.npy", mmap_mode="r")
            table.tofile("raw"), table.tofile("text", ",")
            print(table[1:], np.fromfile("raw", "i4", 2, offset=4), np.fromfile("text", sep=","))
            mapped = np.memmap("m", "u1", "w+", shape=3)
            mapped[1] = 7
            mapped.flush()
            print(open("m", "rb").read(), table.flags.writeable)
            """,
        "t.npy": _saved(numpy.arange(4, dtype="i4")),
    },
    **{
        f"arrays packed by {packer.__name__}": {
            "bot.py": f"import pickle, {packer.__name__} as z\nprint(pickle.load(z.open('w')))",
            "w": packer.compress(ARRAYS * 50),
        }
        for packer in (gzip, lzma)
    },
    "arrays in the source": f"""
        import base64, pickle, zlib
        print(pickle.loads(zlib.decompress(base64.b85decode({b85encode(zlib.compress(ARRAYS))}))))
        """,
    "a pickle of its own class": {
        "bot.py": MODEL + LOAD_MODEL,
        "m.pkl": _pickle_of("__main__", "Model"),
    },
    "a pickle of an imported class": {
        "bot.py": "from train import Model\n" + LOAD_MODEL,
        "train.py": MODEL,
        "m.pkl": _pickle_of("__main__", "Model"),
    },
    "a pickle of a renamed module": {
        "bot.py": "import sys, new\nsys.modules.setdefault('old', new)\nimport old\n"
        f"print(old is new)\n{LOAD_MODEL}",
        "new.py": MODEL,
        "m.pkl": _pickle_of("old", "Model"),
    },
}

IMPORTS = {
    "a folder added to the path": {
        "bot.py": """
            import os, sys
            sys.path.append(os.path.join(os.path.dirname(__file__), "src"))
            sys.path.insert(0, "lib")
            import rich, statistics, strategy, random
            print(rich.WHO, statistics.WHO, strategy.WHO, hasattr(random, "WHO"), len(sys.path) > 2)
            """,
        **{f"src/{name}.py": "WHO = 'src'" for name in ("strategy", "random")},
        **{f"lib/{name}.py": "WHO = 'lib'" for name in ("rich", "statistics", "strategy")},
    },
    "a module that it writes": """
        with open("generated.py", "w") as file:
            file.write("TABLE = [1, 2]")
        import generated
        print(generated.TABLE, __import__("generated") is generated)
        """,
    "a package named bot": {
        "main.py": f"from bot.core import X\nprint(X){ACT}",
        "bot/__init__.py": "",
        "bot/core.py": "X = 1",
    },
    "adding to builtins": {
        "bot.py": "import builtins\nprint(hasattr(builtins, 'X'))\nbuiltins.X = 1\nimport helper",
        "helper.py": "print(X)",
    },
    "asking for help": "help(len)",
    "arguments and surroundings": """
        import argparse, gc, os, sys, time, timeit
        from pathlib import Path
        parser = argparse.ArgumentParser()
        parser.add_argument("--log", type=argparse.FileType("w"), default="args.log")
        print(parser.parse_args().log.name, parser.prog, os.environ.get("DEPTH"), gc.isenabled())
        print(Path(sys.argv[0]).resolve().parent == Path(sys.path[0]) == Path.cwd())
        print(Path.home().is_absolute(), os.cpu_count() > 0, os.times().user >= 0, os.uname()[0])
        print(time.get_clock_info("process_time").monotonic, sys.getrecursionlimit())
        print(os.sched_yield(), os.getcwdb() == os.getcwd().encode())
        print(timeit.timeit("parser", "from __main__ import parser", number=1) >= 0)
        os.environ["DEPTH"] = "3"
        sys.setrecursionlimit(50_000), gc.disable()
        """,
}

SIGNALS = {
    "an alarm that is cancelled": """
        import signal
        print(signal.signal(signal.SIGALRM, print), signal.alarm(50), signal.alarm(0) > 40)
        """,
    "searching until an alarm": """
        import signal, time
        def late(number, frame):
            raise TimeoutError(signal.Signals(number).name)
        for timer, number, work in (
            (signal.ITIMER_REAL, signal.SIGALRM, "time.sleep(15)"),
            (signal.ITIMER_REAL, signal.SIGALRM, "signal.pause()"),
            (signal.ITIMER_VIRTUAL, signal.SIGVTALRM, "for _ in range(10**8): pass"),
            (signal.ITIMER_PROF, signal.SIGPROF, "for _ in range(10**8): pass"),
        ):
            signal.signal(number, late)
            try:
                signal.setitimer(timer, 0.03)
                exec(work)
            except TimeoutError as error:
                print(error, signal.getitimer(timer))
        """,
    "a repeating alarm": """
        import signal
        ticks = []
        signal.signal(signal.SIGALRM, lambda *_: ticks.append(1))
        signal.setitimer(signal.ITIMER_REAL, 0.01, 0.01)
        while len(ticks) < 3:
            signal.pause()
        print(signal.setitimer(signal.ITIMER_REAL, 0)[1])
        """,
    "handlers and masks": """
        import os, signal
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGUSR1):
            signal.signal(number, lambda number, frame: print("got", number))
        signal.raise_signal(signal.SIGTERM)
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])
        os.kill(os.getpid(), signal.SIGUSR1)
        print(signal.sigpending())
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGUSR1])
        """,
}

SCRIPTS = FILES | LOGGING | DATA | IMPORTS | SIGNALS

# By what follows `python -m`.
PACKAGES = {
    "plain": {
        "plain/__init__.py": "print('init')\nLIMIT = 4",
        "plain/__main__.py": f"""from . import LIMIT, random as own
import random, sys
from plain.deep.cards import VALUE
print(LIMIT, VALUE, own.MINE, hasattr(random, "choice"), __package__, open("plain/w").read())
{ACT}sys.exit(0)""",
        "plain/random.py": "MINE = 1",
        "plain/deep/cards.py": "from .. import LIMIT\nVALUE = LIMIT + 1",
        "plain/w": "weights",
    },
    "exported": {
        "exported/__init__.py": "from .agent import act",
        "exported/__main__.py": "",
        "exported/agent.py": f"{MODEL}{LOAD_MODEL}{ACT}",
        "m.pkl": _pickle_of("exported.agent", "Model"),
    },
    "bare.bot": {
        "bare/bot.py": f"from .util import X\n{MODEL}{LOAD_MODEL}print(X){ACT}",
        "bare/util.py": "X = 2",
        "m.pkl": _pickle_of("__main__", "Model"),
    },
    "outer.inner.bot": {
        "outer/__init__.py": "",
        "outer/common.py": "X = 3",
        "outer/inner/__init__.py": "",
        "outer/inner/bot.py": f"from ..common import X\nprint(X, __package__){ACT}",
    },
    "project": {
        "setup.py": "import setuptools",
        "src/project/__init__.py": "",
        "src/project/__main__.py": "from project.core import act",
        "src/project/core.py": f"print(__name__){ACT}",
        "tests/test_it.py": "from project.core import act",
    },
}
