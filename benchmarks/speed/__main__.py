"""Measures the arena's speed, as ratios to floors and peers in the same run.

python -m benchmarks.speed [PART ...]

docs/speed.md has the method, and how to install the peers. The exit status is 1 if a target is
missed.
"""

import argparse
import importlib
import sys

from benchmarks.speed.measure import show

# Each is a module here, whose `measure()` yields `Measure`s and plain lines.
USUAL_PARTS = ("sandboxed", "in_process", "service", "storage", "growth")
LONG_PARTS = ("memory", "large_ladder")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    known = (*USUAL_PARTS, *LONG_PARTS)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(known)}")
    parts = parser.parse_args().parts or USUAL_PARTS
    if unknown := [part for part in parts if part not in known]:
        parser.error(f"there is no part {unknown[0]!r}. Choose from {', '.join(known)}.")
    modules = [importlib.import_module(f"benchmarks.speed.{part}") for part in parts]
    met = [show(module.measure()) for module in modules]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
