"""Descriptions in Markdown: checking one, and turning it into HTML that is safe to show."""

from arena.services.common.refusals import RefusalError

LENGTH = 20_000


def clean(text: str) -> str:
    """The text as it is stored, with plain line ends."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").strip("\n\ufeff").rstrip()
    if len(text) > LENGTH:
        problem = f"A description may have {LENGTH:,} characters, and this has {len(text):,}."
        raise RefusalError(f"{problem} Shorten it, or link to the rest.", field="description")
    return text
