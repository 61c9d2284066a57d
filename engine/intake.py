"""Turns what a person brings into a `Bundle`, for the web form, the API and the command line.

This runs on a stranger's bytes, outside the sandbox. So it only searches the code as text, never
parses or runs it, and fails only with `InputError`.
"""

import posixpath
import re
from collections.abc import Iterable
from pathlib import Path

from engine import unpacking
from engine.bundle import DEFAULT_ENTRY, FOLDER_MARKER, Bundle
from engine.errors import InputError
from engine.limits import KB, UploadLimits, size_text
from engine.runtime.modules import IMPORTABLE
from engine.text import base_name, decode, shown, stem

DEFAULT_LIMITS = UploadLimits()

_SEND_CODE = "Paste the code into a code editor, save it as bot.py, and send that."
_SEND_SOURCE = "Send the bot's .py file, or a zip of its folder."
_SEND_ZIP = "Unpack it, and send the .py file or a .zip or .tar.gz of the bot's folder."
_SEND_RAW = "Download the raw .py file, or copy the code into bot.py, and send that."
_SEND_EXPORT = "Export it as a Python script (.py), and send that."
# What people send in place of a bot: how it starts, which no Python file does, and what to say.
_WRONG_FILES = (
    (r"Rar!\x1a\x07", "a RAR archive", _SEND_ZIP),
    (r"7z\xbc\xaf\x27\x1c", "a 7z archive", _SEND_ZIP),
    (r"\x1f\x8b", "a gzip archive", _SEND_ZIP),
    (r"BZh[1-9]1AY&SY", "a bzip2 archive", _SEND_ZIP),
    (r"\xfd7zXZ\x00", "an xz archive", _SEND_ZIP),
    (r"PK\x03\x04", "a zip archive", _SEND_ZIP),
    (r"%PDF-", "a PDF document", _SEND_CODE),
    (r"\xd0\xcf\x11\xe0", "a Word or other Office document", _SEND_CODE),
    (r"\{\\rtf", "a rich text (RTF) document", _SEND_CODE),
    (r"\x89PNG|\xff\xd8\xff|GIF8[79]a", "a picture", _SEND_SOURCE),
    (r"..\r\n[\x00-\x03]\x00{3}", "compiled Python (.pyc)", _SEND_SOURCE),
    (r'\s*\{.*"(cells|nbformat|kernelspec)"\s*:', "a Jupyter notebook", _SEND_EXPORT),
    (r"\s*<[!?\w]|From: <Saved by|MIME-Version: 1", "a saved web page", _SEND_RAW),
    (r"version https://git-lfs", "a Git LFS pointer, not the file itself", _SEND_RAW),
)
_ZIPPED_DOCUMENTS = {
    "word/document.xml": "a Word document (.docx)",
    "META-INF/manifest.xml": "an OpenDocument file",
    "Index/Document.iwa": "a Pages document",
}

# These bound the time that each file takes.
_SEARCHED_FOR_IMPORTS = 64 * KB
_SEARCHED_FOR_PASTING = 16 * KB  # a later mark gets Python's own syntax error, in the check
_MOST_STRINGS_SKIPPED = 3_000  # after these, an `act` within a string counts too

_STRING_OR_COMMENT = re.compile(
    r"""\#[^\n]* | ("{3}|'{3}) (?:\\.|(?!\1).)*+ \1? | (["']) (?:\\.|(?!\2)[^\n])*+ \2?""",
    re.DOTALL | re.VERBOSE,
)
_PASTED_MARK = re.compile("^ *+(```)|[\xa0\xad\u2000-\u200b\u202f\u2060\u3000\ufeff]", re.MULTILINE)
_DEFINES_ACT = re.compile(r"\ndef[ \t]+act[ \t]*\(")
_IMPORTS_OR_ASSIGNS_ACT = re.compile(
    r"\nact[ \t]*[=:]|\n[ \t]*+from[ \t]+[\w.]+[ \t]+import\b(?:[ \t]*+\([^()]*|[^\n(]*)\bact\b"
)
_RELATIVE_IMPORT = re.compile(r"^[ \t]*+from[ \t]*\.", re.MULTILINE)
# The first name in an import, with any dot after it, or the first folder in a quoted path.
_FIRST_NAME = re.compile(r"""\n[ \t]*+(?:from|import)[ \t]+(\w+)(\.?)|["']([\w-]++)/""")

_PACKAGE_FILES = ("__init__.py", "__main__.py")
_PAPERWORK = re.compile(r"readme|licen[cs]e|requirements\.txt|pyproject\.toml", re.IGNORECASE)
_TOOLING = re.compile("bench|build|conftest|eval|example|setup|test|train|tun[ei]", re.IGNORECASE)


def read_upload(filename: str, content: bytes, limits: UploadLimits = DEFAULT_LIMITS) -> Bundle:
    """Reads one Python file, a zip or a tar. The content decides which it is, not the name."""
    check_upload_size(len(content), limits)
    name = base_name(filename) or "The upload"
    if unpacking.is_zip(content):
        files = unpacking.read_zip(content, shown(name), limits)
    elif unpacking.is_tar(content):
        files = unpacking.read_tar(content, shown(name), limits)
    else:
        unpacking.check_unpacked_size(len(content), name, limits)
        return _bundle(name, {name: _read_source(content, name)}, {})
    return _bundle_of_files(files, shown(name), stem(name))


def read_path(path: Path, limits: UploadLimits = DEFAULT_LIMITS) -> Bundle:
    """Reads a Python file, an archive or a folder from disk."""
    try:
        if path.is_dir():
            files = unpacking.read_folder(path, limits)
            return _bundle_of_files(files, f"The folder {shown(str(path))}", path.resolve().name)
        if not path.exists():
            raise InputError(f"There is no file or folder {shown(str(path))}. Check the path.")
        # Checked first, because merely opening a pipe waits for a writer.
        unpacking.check_ordinary_file(path.stat().st_mode, str(path))
        with path.open("rb") as file:
            return read_upload(path.name, file.read(limits.upload_bytes + 1), limits)
    except OSError as error:
        raise InputError(
            f"{shown(str(error.filename or path))} cannot be read: {error.strerror}. "
            "Check the path and its permissions."
        ) from None


def check_upload_size(size: int, limits: UploadLimits) -> None:
    if size > limits.upload_bytes:
        raise InputError(
            f"The file is over the upload limit of {size_text(limits.upload_bytes)}. "
            "Leave out what the bot does not need, or make its data smaller."
        )


def _read_source(content: bytes, path: str) -> str:
    """The text of a Python file. Other kinds of file, and damage from pasting, are refused."""
    if problem := _wrong_file(content[: 4 * KB].decode("latin-1"), path):
        raise InputError(problem)
    text = decode(content, shown(path))
    if problem := _wrong_file(text[: 4 * KB], path) or _pasting_damage(text, path):
        raise InputError(problem)
    return text


def _wrong_file(start: str, path: str) -> str:
    """Says what a file that starts this way is, or nothing if it may be Python."""
    for pattern, what, advice in _WRONG_FILES:
        if re.match(pattern, start, re.DOTALL):
            return f"{shown(path)} is {what}, not Python code. {advice}"
    return ""


def _pasting_damage(text: str, path: str) -> str:
    """Describes the first mark that copying from a chat or a page has left in the code, if any."""
    code = text[:_SEARCHED_FOR_PASTING].rstrip()
    if _PASTED_MARK.search(code):  # a string or a comment may hold anything
        code = _STRING_OR_COMMENT.sub(lambda found: "\n" * found[0].count("\n") + "_", code)
    if not (mark := _PASTED_MARK.search(code)):
        return ""
    line = code.count("\n", 0, mark.start()) + 1
    if mark[1]:
        cause = "``` is Markdown, not Python. Keep only the code between the ``` lines"
    else:
        cause = (
            f"U+{ord(mark[0]):04X} is a special space or invisible character, as copied from a web "
            "page. Replace each with a plain space"
        )
    return f"{shown(path)}, line {line}: {cause}, and send it again."


def _bundle_of_files(files: dict[str, bytes], container: str, name: str) -> Bundle:
    """Finds the bot among files. Messages call what held them `container`; `name` is its stem."""
    wrapper = _wrapping_folder(files)
    inside = {p.removeprefix(wrapper): files[p] for p in sorted(files) if p.startswith(wrapper)}
    inside = _without_added_txt(inside)
    sources = {path: _read_source(inside[path], path) for path in inside if _is_python(path)}
    data = {path: content for path, content in inside.items() if path not in sources}
    if not sources:
        raise InputError(_why_no_python(files, container))
    entry = _find_entry(sources, container)
    package = _package_folders([name, *wrapper.split("/")[:-1]], entry, sources, data)
    return _bundle(entry, sources, data, "".join(f"{_importable(each)}/" for each in package))


def _bundle(entry: str, sources: dict[str, str], data: dict[str, bytes], top: str = "") -> Bundle:
    """Gives the files the names that they are stored under, in the folder `top`."""
    if not sources[entry].strip():
        raise InputError(
            f"{shown(entry)} is empty. Save the bot's code in it, with a function act(view), "
            "and send it again."
        )
    # Only Windows imports a module that ends in `.PY`.
    stored = {path: f"{path[:-3]}.py" for path in sources}
    if not (top or "/" in entry):
        stored[entry] = entry if re.fullmatch(r"[A-Za-z0-9_-]{1,60}\.py", entry) else DEFAULT_ENTRY
    unpacking.check_distinct([*stored.values(), *data])
    files = data | {stored[path]: text.encode() for path, text in sources.items()}
    return Bundle(top + stored[entry], {top + path: files[path] for path in sorted(files)})


def _wrapping_folder(files: Iterable[str]) -> str:
    """The folder that holds the whole bot, whatever README or the like lies beside it."""
    folders = [
        posixpath.dirname(path)
        for path in files
        if _is_python(path) or not (_PAPERWORK.match(base_name(path)) or _is_marker(path))
    ]
    shared = posixpath.commonpath(folders or [""])
    return shared and f"{shared}/"


def _without_added_txt(files: dict[str, bytes]) -> dict[str, bytes]:
    """Renames `bot.py.txt`, as Notepad saves it. Beside a real bot, such a file is just data."""
    if DEFAULT_ENTRY in map(str.lower, files):
        return files
    misnamed = r"(?i)(^bot\.py)\.txt$" if any(map(_is_python, files)) else r"(?i)(\.py)\.txt$"
    return {re.sub(misnamed, r"\1", path): content for path, content in files.items()}


def _why_no_python(files: dict[str, bytes], container: str) -> str:
    paths = [path for path in files if not _is_marker(path)]
    if not paths:
        return (
            f"{container} is empty, apart from any hidden files, caches and virtual environments. "
            f"{_SEND_SOURCE}"
        )
    for member, what in _ZIPPED_DOCUMENTS.items():
        if member in files:
            return f"{container} is {what}, not Python code. {_SEND_CODE}"
    known = (_wrong_file(files[path][: 4 * KB].decode("latin-1"), path) for path in paths)
    advice = next(filter(None, known), f"Add the bot's code as {DEFAULT_ENTRY}.")
    return f"{container} has no .py file, only {_listed(paths)}. {advice}"


def _find_entry(sources: dict[str, str], container: str) -> str:
    """The file that has `act`: one at the top, or else that of the outermost package."""
    folders: dict[str, dict[str, str]] = {}
    for path, text in sources.items():
        folders.setdefault(posixpath.dirname(path), {})[path] = text
    top = folders.pop("", {})
    found = _entries_among(top)
    if not found or (len(found) == 1 and _TOOLING.match(found[0])):
        packages = (files for folder, files in folders.items() if _is_package(folder, files))
        inner = [path for files in packages for path in _entries_among(files)]
        depth = min((path.count("/") for path in inner), default=0)
        found = [path for path in inner if path.count("/") == depth] or found
    if len(found) > 1:
        raise InputError(
            f"{container} has several files that define act: {_listed(found)}. "
            f"Name the one to play {DEFAULT_ENTRY}, and put it at the top."
        )
    deeper = [path for path in sources if base_name(path).lower() == DEFAULT_ENTRY]
    if not found and (deeper or not top):
        raise InputError(
            f"{container} has no {DEFAULT_ENTRY} at its top, only {_listed(deeper or sources)}. "
            f"Send just the folder that holds the bot, or move {DEFAULT_ENTRY} to the top."
        )
    if not found and len(top) > 1:
        raise InputError(
            f"{container} has no {DEFAULT_ENTRY}, and none of {_listed(top)} defines act. "
            f"Name the main file {DEFAULT_ENTRY}."
        )
    return next(iter(found or top))


def _entries_among(sources: dict[str, str]) -> list[str]:
    """Those of one folder's files that have the best claim to be played."""
    code = {
        path: "\n" + _STRING_OR_COMMENT.sub("", text, count=_MOST_STRINGS_SKIPPED)
        for path, text in sources.items()
        if "act" in text
    }
    defining = [path for path in code if _DEFINES_ACT.search(code[path])]
    receiving = [path for path in code if _IMPORTS_OR_ASSIGNS_ACT.search(code[path])]
    by_name = {base_name(path).lower(): path for path in sources}
    for name in (DEFAULT_ENTRY, *_PACKAGE_FILES):
        if by_name.get(name) in defining + receiving:
            return [by_name[name]]
    return [by_name[DEFAULT_ENTRY]] if DEFAULT_ENTRY in by_name else defining or receiving


def _is_package(folder: str, sources: dict[str, str]) -> bool:
    if "." in folder or _TOOLING.match(folder):
        return False
    return any(base_name(path) in _PACKAGE_FILES for path in sources) or _imports_relative(sources)


def _package_folders(
    wrappers: list[str], entry: str, sources: dict[str, str], data: Iterable[str]
) -> list[str]:
    """Those of the folders around the bot, outermost first, that its code needs to lie in."""
    own = {p: text for p, text in sources.items() if p == entry or not _TOOLING.match(p)}
    modules = {base_name(path)[:-3] for path in own}
    folders = {name for path in (*own, *data) for name in path.split("/")[:-1]}
    # A name that neither a library nor the bot's own files explain may be that of a wrapper.
    unexplained = {
        imported or in_path
        for text in own.values()
        for imported, dot, in_path in set(_FIRST_NAME.findall(f"\n{text[:_SEARCHED_FOR_IMPORTS]}"))
        if dot or imported not in modules
    } - (folders | IMPORTABLE)
    for depth in reversed(range(len(wrappers))):
        if wrappers[depth] in unexplained:
            return wrappers[depth:]
    top = {path: text for path, text in own.items() if "/" not in path}
    is_package = (
        entry in _PACKAGE_FILES
        or _imports_relative(top)
        or ("__main__.py" in top and "/" not in entry)
        or ("__init__.py" in top and "/" in entry)
        # A pickle names the package that its classes were in.
        or ("__init__.py" in top and any("pickle" in text for text in own.values()))
    )
    return wrappers[-1:] if is_package else []


def _imports_relative(sources: dict[str, str]) -> bool:
    return any(_RELATIVE_IMPORT.search(text, 0, _SEARCHED_FOR_IMPORTS) for text in sources.values())


def _importable(name: str) -> str:
    return name if re.fullmatch(r"[\w-]{1,60}", name) and name not in IMPORTABLE else "package"


def _is_python(path: str) -> bool:
    return path.lower().endswith(".py")


def _is_marker(path: str) -> bool:
    return base_name(path) == FOLDER_MARKER


def _listed(paths: Iterable[str], most: int = 5) -> str:
    names = [shown(path) for path in paths]
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more
