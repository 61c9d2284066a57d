"""The further packages that this arena offers to bots, and whether a worker agrees with it."""

from functools import cache
from importlib.metadata import packages_distributions, version

from django.db import transaction

from arena.models import OfferedPackage
from engine.runtime import packages


def record() -> None:
    """Notes what the site offers, for every worker to compare with its own setting."""
    with transaction.atomic():
        OfferedPackage.objects.exclude(name__in=packages.offered()).delete()
        rows = [OfferedPackage(name=name) for name in packages.offered()]
        OfferedPackage.objects.bulk_create(rows, ignore_conflicts=True)


def difference() -> str:
    """Why this process must play no bot, or "". It would blame one for a package that it lacks."""
    sites = sorted(OfferedPackage.objects.values_list("name", flat=True))
    if sites == list(packages.offered()):
        return ""
    return (
        f"The site started with {packages.VARIABLE}={','.join(sites)}, and here it is "
        f"{packages.VARIABLE}={','.join(packages.offered())}. "
        "Give every part the same value, and restart them."
    )


def versions() -> dict[str, str]:
    """By the name that a bot imports. A version is "" if no installer has recorded one here."""
    return {name: "".join(map(version, distributions(name)[:1])) for name in packages.offered()}


def listed() -> list[str]:
    """Such as "scipy 1.16.0"."""
    return [f"{name} {number}".strip() for name, number in versions().items()]


@cache
def distributions(name: str) -> list[str]:
    """What pip calls the package: scikit-learn for sklearn."""
    return sorted(set(packages_distributions().get(name, ())))
