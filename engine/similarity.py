"""Finds bots that share passages of code, whatever their names, comments and layout.

A passage is a short run of code in the neutral form that the copydetect library gives it.
"""

import subprocess
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from engine import limited_process
from engine.bundle import Bundle

PASSAGE_LENGTH = 30  # in neutral characters, where a name is one: about two lines
LEAST_SHARED = 60  # passages, which overlap: about four lines
LEAST_SHARE = 0.75  # of the lines of either bot
MOST_PAIRS = 10  # for one bot, since a whole class may hand in the same code
MOST_SOURCE_BYTES = 500_000  # of one bot, and of the bots that one process reads

_WORTH_A_LOOK = 0.15  # of the passages of either bot. One added line spoils many
_COMMON_SHARE, _COMMON_COUNT = 0.5, 10  # a passage in more bots than both was handed out
_LIMITS = {"memory": 2**31, "seconds": 30}
_ROWS_AT_ONCE = 200

Lines = dict[str, list[int]]  # by file, counted from 1


@dataclass(frozen=True)
class Passages:
    """All the passages of one bot."""

    paths: list[str]
    hashes: NDArray[np.int64]
    places: NDArray[np.int32]  # for each hash: its file's index, first line and last line
    is_whole: bool  # False if some of its code was too large or too odd to read

    def lines_with(self, hashes: NDArray[np.int64]) -> Lines:
        found = defaultdict[str, set[int]](set)
        for file, first, last in set(
            map(tuple, self.places[np.isin(self.hashes, hashes)].tolist())
        ):
            found[self.paths[file]].update(range(first, last + 1))
        return {path: sorted(lines) for path, lines in found.items()}


@dataclass(frozen=True)
class Likeness:
    """Two bots, by index, with how much of each is also in the other, and where."""

    one: int
    other: int
    shares: tuple[float, float]
    lines: tuple[Lines, Lines]


def read_passages(bundles: Iterable[Bundle]) -> Iterator[Passages]:
    """Each bot's passages, in order. Bots are read in batches, under limits of time and memory."""
    batch: list[Bundle] = []
    size = 0
    for bundle in bundles:
        own = sum(map(len, bundle.sources))
        if batch and size + own > MOST_SOURCE_BYTES:
            yield from _read_batch(batch)
            batch, size = [], 0
        batch.append(bundle)
        size += own
    if batch:
        yield from _read_batch(batch)


def find_alike(
    bots: Sequence[Passages],
    *,
    subjects: int,
    handed_out: Iterable[Passages],
    authors: Sequence[set[int]],
) -> Iterator[Likeness]:
    """For each of the first `subjects` bots, the others that are most like it, if any are.

    Code that was handed out, or that most of the subjects have, does not count. Nor do two bots
    with an author in common.
    """
    own = _own_hashes(bots, subjects, handed_out)
    sizes = np.array([len(hashes) for hashes in own])
    distinct, columns = np.unique(np.concatenate(own), return_inverse=True)
    cells = np.ones(len(columns), np.int32), (np.repeat(np.arange(len(own)), sizes), columns)
    has = sparse.csr_array(cells, shape=(len(own), len(distinct)))
    holders = has.T.tocsr()
    own_lines = cache(lambda bot: _count(bots[bot].lines_with(own[bot])))
    for start in range(0, subjects, _ROWS_AT_ONCE):
        counts = (has[start : min(start + _ROWS_AT_ONCE, subjects)] @ holders).toarray()
        for one, shared in enumerate(counts, start):
            least = np.maximum(LEAST_SHARED, _WORTH_A_LOOK * np.minimum(sizes, sizes[one]))
            close = np.flatnonzero(shared >= least)
            ranked = close[np.argsort(-shared[close], kind="stable")].tolist()
            others = [each for each in ranked if each != one and not authors[one] & authors[each]]
            for other in others[:MOST_PAIRS]:
                both = np.intersect1d(own[one], own[other], assume_unique=True)
                lines = bots[one].lines_with(both), bots[other].lines_with(both)
                shares = _count(lines[0]) / own_lines(one), _count(lines[1]) / own_lines(other)
                if max(shares) >= LEAST_SHARE:  # of either, so that padding a copy does not hide it
                    yield Likeness(one, other, shares, lines)


def _count(lines: Lines) -> int:
    return sum(map(len, lines.values()))


def _own_hashes(
    bots: Sequence[Passages], subjects: int, handed_out: Iterable[Passages]
) -> list[NDArray[np.int64]]:
    """Each bot's distinct hashes, less those that say nothing about who wrote it."""
    distinct = [np.unique(bot.hashes) for bot in bots]
    hashes, holders = np.unique(np.concatenate(distinct[:subjects]), return_counts=True)
    common = hashes[holders > max(_COMMON_COUNT, _COMMON_SHARE * subjects)]
    ignored = np.concatenate([common, *(code.hashes for code in handed_out)])
    return [each[~np.isin(each, ignored)] for each in distinct]


def _read_batch(bundles: list[Bundle]) -> Iterator[Passages]:
    sources = [_sources(bundle) for bundle in bundles]
    try:
        found = limited_process.call(hash_passages, sources, **_LIMITS)
    except subprocess.SubprocessError:
        if len(bundles) == 1:
            yield _as_passages([], [], is_whole=False)
        else:  # so that one odd bot costs the others nothing but time
            yield from _read_batch(bundles[: len(bundles) // 2])
            yield from _read_batch(bundles[len(bundles) // 2 :])
        return
    for bundle, files, rows in zip(bundles, sources, found, strict=True):
        yield _as_passages(list(files), rows, is_whole=len(files) == len(bundle.sources))


def _sources(bundle: Bundle) -> dict[str, str]:
    """The bot's Python files by path: the smallest first, as far as the limit allows."""
    sources, bytes_left = {}, MOST_SOURCE_BYTES
    for path, content in sorted(bundle.files.items(), key=lambda file: len(file[1])):
        if path.endswith(".py") and (bytes_left := bytes_left - len(content)) >= 0:
            sources[path] = content.decode(errors="replace")
    return sources


def _as_passages(paths: list[str], rows: list[list[int]], *, is_whole: bool) -> Passages:
    table = np.array(rows, np.int64).reshape(-1, 4)
    return Passages(paths, table[:, 0].copy(), table[:, 1:].astype(np.int32), is_whole)


def hash_passages(bots: list[dict[str, str]]) -> list[list[list[int]]]:
    """For each bot, each passage's hash, file, first line and last line. This has no limits."""
    return [
        [row for file, text in enumerate(files.values()) for row in _hash_file(file, text)]
        for files in bots
    ]


def _hash_file(file: int, text: str) -> Iterator[list[int]]:
    from copydetect.utils import filter_code, hashed_kgrams  # here, as it is slow to import

    text = f"#{text}" if text.startswith("\n") else text  # the lexer drops leading blank lines
    neutral, offsets = filter_code(text, "bot.py", language="python")
    # An offset counts the characters dropped so far. That of a class's name is given too low.
    dropped, at = np.maximum.accumulate(offsets[:, 1]), np.arange(len(neutral))
    in_text = at + dropped[np.searchsorted(offsets[:, 0], at).clip(max=len(dropped) - 1)]
    line_ends = [index for index, character in enumerate(text) if character == "\n"]
    lines = (np.searchsorted(line_ends, in_text) + 1).tolist()
    for start, value in enumerate(hashed_kgrams(neutral, PASSAGE_LENGTH).tolist()):
        yield [value, file, lines[start], lines[start + PASSAGE_LENGTH - 1]]
