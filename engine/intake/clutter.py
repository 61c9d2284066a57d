"""What systems and tools leave in a folder. It is skipped, and counts towards no limit."""

CLUTTER_NAMES = frozenset(
    {
        "__macosx",
        "__pycache__",
        "desktop.ini",
        "icon\r",  # a folder's own icon on macOS
        "node_modules",
        "site-packages",
        "thumbs.db",
        "venv",
    }
)
CLUTTER_PREFIXES = (".", "~$")  # hidden names include .git, .DS_Store and the secrets in .env
CLUTTER_SUFFIXES = (".pyc", ".pyo", ".egg-info", "~", ":zone.identifier")

# A virtual environment can have any name, and `env` may as well be the author's own package.
ENVIRONMENT_MARKERS = ("pyvenv.cfg", "conda-meta/history")


def is_clutter(path: str) -> bool:
    return any(
        part in CLUTTER_NAMES
        or part.startswith(CLUTTER_PREFIXES)
        or part.endswith(CLUTTER_SUFFIXES)
        for part in path.lower().split("/")
    )


def environment_marked_by(path: str) -> str | None:
    """The folder, with its closing slash, that this file shows to be a virtual environment."""
    for marker in ENVIRONMENT_MARKERS:
        if f"/{path}".endswith(f"/{marker}"):
            return path.removesuffix(marker)
    return None
