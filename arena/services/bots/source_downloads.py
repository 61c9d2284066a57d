"""A version's source, as a download."""

from arena.models import Source
from arena.services.common.downloads import Download, safe_name, zipped


def source_files(source: Source) -> Download:
    bundle, version = source.bundle, source.version
    stem = f"{safe_name(version.bot.name)}-v{version.number}"
    if len(bundle.files) == 1:
        return Download(f"{stem}.py", "text/plain; charset=utf-8", [bundle.files[bundle.entry]])
    return zipped(f"{stem}.zip", bundle.files.items())
