"""A digest that two bots share if they are the same, comments and names aside.

The source is untrusted, and digests are stored. So it is split here by patterns that take linear
time and mean the same in every version of Python, never by `ast` or `tokenize`. A name that
cannot be traced to the bot's own definition is kept as it is: a doubt makes two bots differ.
"""

import hashlib
from itertools import islice

from engine.bundle import Bundle
from engine.fingerprint.renaming import Renamer
from engine.fingerprint.statements import Statement, is_import, read_statements
from engine.fingerprint.tokens import read_tokens

# These bound the time. The smallest files are read first, and the rest count byte for byte.
MOST_SOURCE_BYTES = 1_000_000
MOST_TOKENS = 100_000


def fingerprint(bundle: Bundle) -> str:
    """32 hex digits. Never fails, whatever the files hold."""
    sources = _read_sources(bundle)
    paths = sorted(sources, key=lambda path: (path != bundle.entry, _shape(sources[path]), path))
    words = Renamer({path: sources[path] for path in paths}, bundle.entry).words()
    # Code opens a data file by its name, so that counts. A helper's name does not.
    others = sorted(
        ("" if path.endswith(".py") else path.rpartition("/")[2], hashlib.sha256(data).hexdigest())
        for path, data in bundle.files.items()
        if path not in sources
    )
    text = "".join(f"{len(word)}:{word}" for part in (words, *others) for word in part)
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:32]


def _read_sources(bundle: Bundle) -> dict[str, list[Statement]]:
    sources = {}
    bytes_left, tokens_left = MOST_SOURCE_BYTES, MOST_TOKENS
    for path, content in sorted(bundle.files.items(), key=lambda file: (len(file[1]), file[0])):
        if path.endswith(".py") and len(content) <= bytes_left:
            text = content.decode("utf-8-sig", "surrogateescape")
            tokens = list(islice(read_tokens(text), tokens_left + 1))
            if len(tokens) > tokens_left:
                break
            bytes_left, tokens_left = bytes_left - len(content), tokens_left - len(tokens)
            sources[path] = list(read_statements(tokens))
    return sources


def _shape(statements: list[Statement]) -> list[str]:
    """Puts files in an order that no renaming changes."""
    tokens = (token for each in statements if not is_import(each.tokens) for token in each.tokens)
    return [token.text for token in tokens if token.kind != "name"]
