"""Recomputes the fingerprints, which now come from a bot's syntax tree."""

import zlib
from collections import defaultdict
from typing import Any

import msgspec
from django.db import migrations
from django.db.models import Q

from engine.bundle import Bundle
from engine.fingerprint import fingerprint


def recompute_fingerprints(apps: Any, schema_editor: Any) -> None:
    """Versions that shared a fingerprint get one new one, from the oldest source among them.

    So a graded version whose source was deleted still matches its copies. If no source is left,
    they all keep the old one. So do those that no entry or house bot has, as nothing reads them.
    """
    Source, Version = (apps.get_model('arena', name) for name in ('Source', 'Version'))
    alike = defaultdict(list)
    for version, old in Version.objects.exclude(fingerprint='').values_list('pk', 'fingerprint'):
        alike[old].append(version)
    with_source = set(Source.objects.values_list('pk', flat=True))
    compared = Version.objects.filter(Q(bot__contest__isnull=False) | Q(bot__owner__username='house'))
    for old in set(compared.values_list('fingerprint', flat=True)):
        versions = alike[old]
        if readable := with_source.intersection(versions):
            packed = Source.objects.get(pk=min(readable)).packed
            new = fingerprint(msgspec.msgpack.decode(zlib.decompress(packed), type=Bundle))
            changed = [Version(pk=version, fingerprint=new) for version in versions]
            Version.objects.bulk_update(changed, ['fingerprint'], batch_size=200)


class Migration(migrations.Migration):

    dependencies = [('arena', '0007_fill_rules_and_compress_results')]

    operations = [migrations.RunPython(recompute_fingerprints, migrations.RunPython.noop)]
