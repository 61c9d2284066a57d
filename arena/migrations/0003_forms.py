import unicodedata
from collections import Counter
from typing import Any

from django.db import migrations, models


def fold_user_names(apps: Any, schema_editor: Any) -> None:
    """Names that differ only in case all stay, numbered from the oldest."""
    User = apps.get_model('arena', 'User')
    users = list(User.objects.order_by('pk').only('username'))
    seen: Counter[str] = Counter()
    for user in users:
        folded = unicodedata.normalize('NFKC', unicodedata.normalize('NFKC', user.username).casefold())
        user.folded_name, user.namesake = folded, seen[folded]
        seen[folded] += 1
    User.objects.bulk_update(users, ['folded_name', 'namesake'], batch_size=200)


class Migration(migrations.Migration):

    dependencies = [
        ('arena', '0004_fill_new_fields'),
    ]

    operations = [
        migrations.CreateModel(
            name='SentForm',
            fields=[
                ('digest', models.CharField(max_length=64, primary_key=True, serialize=False)),
                ('browser', models.CharField(max_length=64)),
                ('answer', models.TextField(blank=True)),
                ('expires_at', models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name='SignUpCount',
            fields=[
                ('network', models.CharField(max_length=64, primary_key=True, serialize=False)),
                ('accounts', models.PositiveIntegerField(default=0)),
                ('expires_at', models.DateTimeField()),
            ],
        ),
        migrations.RemoveConstraint(
            model_name='user',
            name='one_user_per_name',
        ),
        migrations.AddField(
            model_name='user',
            name='folded_name',
            field=models.TextField(blank=True, editable=False),
        ),
        migrations.AddField(
            model_name='user',
            name='namesake',
            field=models.PositiveIntegerField(default=0, editable=False),
        ),
        migrations.RunPython(fold_user_names, migrations.RunPython.noop),
        migrations.AddConstraint(
            model_name='user',
            constraint=models.UniqueConstraint(fields=('folded_name', 'namesake'), name='one_user_per_folded_name'),
        ),
    ]
