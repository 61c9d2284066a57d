"""A bot's sources, compiled once for many games. Only its own sealed processes read the result."""

import dis
import marshal
import os
import warnings
from contextlib import suppress
from itertools import pairwise
from types import CodeType

from engine.bundle import Bundle


def compile_source(text: str, path: str) -> CodeType:
    return compile(text, path, "exec", dont_inherit=True)


def compile_bundle(bundle: Bundle, root: str) -> dict[str, bytes]:
    """Bytecode for each source file, except any that would run differently once stored."""
    compiled = {}
    for source, content in bundle.files.items():
        if source.endswith(".py"):
            with suppress(Exception), warnings.catch_warnings(action="error"):
                code = compile_source(content.decode(), os.path.join(root, source))
                if not _reads_out_a_set(code):
                    compiled[source] = marshal.dumps(code)
    return compiled


def _reads_out_a_set(code: CodeType) -> bool:
    """Whether the code may loop over a constant set, whose order marshal would change."""
    if any(type(constant) is frozenset for constant in code.co_consts):
        for this, following in pairwise(dis.get_instructions(code)):
            if type(this.argval) is frozenset and following.opname != "CONTAINS_OP":
                return True
    return any(_reads_out_a_set(inner) for inner in code.co_consts if type(inner) is CodeType)
