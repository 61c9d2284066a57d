"""Fits the tables in a file, with whichever `engine` is on the path, and prints what it cost."""

import json
import resource
import sys
import time
from pathlib import Path

import msgspec

from engine.stats.elo import fit
from engine.stats.totals import Totals

if __name__ == "__main__":
    shape = list[tuple[tuple[int, ...], Totals]]
    tables = msgspec.msgpack.decode(Path(sys.argv[1]).read_bytes(), type=shape)
    started = time.process_time()
    ratings = fit(tables, anchor=0)
    seconds = time.process_time() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    rows = sorted((row.bot, row.elo, row.high - row.elo) for row in ratings.rows)
    print(json.dumps({"seconds": seconds, "peak": peak, "rows": rows}))
