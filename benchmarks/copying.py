"""How long it takes to compare a class's entries, and how many disguised copies are found.

python -m benchmarks.copying [--entries 300] [--lines 150]

The entries are different stretches of Python's own library. Each tenth is a copy of the one before,
with its names changed and a line added after every ten.
"""

import argparse
import ast
import builtins
import sysconfig
import time
from pathlib import Path

import psutil

from bots import starter
from engine import similarity
from engine.bundle import Bundle


def originals(lines: int):
    for file in sorted(Path(sysconfig.get_path("stdlib")).glob("**/*.py")):
        if not {"test", "tests", "idle_test", "encodings", "site-packages"} & set(file.parts):
            text = ""
            for node in ast.parse(file.read_bytes()).body:
                text += ast.unparse(node) + "\n"
                if text.count("\n") >= lines:
                    if len(text) < 150 * lines:
                        yield text
                    text = ""


def disguise(source: str) -> str:
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and node.id not in {"self", *dir(builtins)}:
            node.id += "_mine"
    lines = ast.unparse(tree).splitlines()
    return "".join(f"{line}\n" + "spare = 0\n" * (n % 10 == 9) for n, line in enumerate(lines))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=300)
    parser.add_argument("--lines", type=int, default=150)
    given = parser.parse_args()
    sources, fresh = [], originals(given.lines)
    for n in range(given.entries):
        sources.append(disguise(sources[-1]) if n % 10 == 9 else next(fresh))
    texts = [*(starter("skyjo") + text for text in sources), starter("skyjo")]

    began, before = time.monotonic(), sum(psutil.Process().cpu_times()[:4])
    *bots, handed_out = similarity.read_passages(
        Bundle("bot.py", {"bot.py": text.encode()}) for text in texts
    )
    found = similarity.find_alike(
        bots, subjects=len(bots), handed_out=[handed_out], authors=[set()] * len(bots)
    )
    pairs = {(pair.one, pair.other) for pair in found if pair.one < pair.other}
    seconds, cpu = time.monotonic() - began, sum(psutil.Process().cpu_times()[:4]) - before

    planted = {(n - 1, n) for n in range(9, given.entries, 10)}
    print(f"{given.entries} entries, {sum(map(len, texts)) / 1e6:.1f} MB of source")
    print(f"{seconds:.1f} s, of which {cpu:.1f} s of CPU")
    print(f"{len(pairs & planted)} of {len(planted)} copies found")
    print(f"{len(pairs - planted)} other pairs")


if __name__ == "__main__":
    main()
