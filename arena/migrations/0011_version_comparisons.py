import django.db.models.deletion
import django.db.models.functions.datetime
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("arena", "0010_hints_and_tracebacks"),
    ]

    operations = [
        migrations.CreateModel(
            name="VersionComparison",
            fields=[
                ("game", models.CharField(max_length=20)),
                ("rules", models.PositiveSmallIntegerField()),
                ("seats", models.PositiveSmallIntegerField()),
                ("deals", models.PositiveIntegerField()),
                ("options", models.JSONField()),
                ("time_limit", models.FloatField()),
                ("seed", models.CharField(max_length=200)),
                ("attempt", models.PositiveIntegerField(default=0)),
                ("tries_left", models.PositiveSmallIntegerField(default=8)),
                (
                    "available_at",
                    models.DateTimeField(db_default=django.db.models.functions.datetime.Now()),
                ),
                ("claimed_at", models.DateTimeField(blank=True, null=True)),
                ("last_failure", models.TextField(blank=True)),
                (
                    "version",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="comparison",
                        serialize=False,
                        to="arena.version",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("playing", "Playing"),
                            ("better", "Better"),
                            ("worse", "Worse"),
                            ("same", "Same"),
                            ("identical", "Identical"),
                            ("undecided", "Undecided"),
                            ("superseded", "Superseded"),
                            ("stopped", "Stopped"),
                            ("failed", "Failed"),
                        ],
                        default="playing",
                        max_length=10,
                    ),
                ),
                ("most_seconds", models.FloatField()),
                ("seconds", models.FloatField(default=0)),
                ("deals_played", models.PositiveIntegerField(default=0)),
                ("progress", models.BinaryField(default=b"")),
                ("adjusted", models.BooleanField()),
                ("plays_alike", models.BooleanField(default=True)),
                ("elo", models.FloatField(default=0)),
                ("low", models.FloatField(default=0)),
                ("high", models.FloatField(default=0)),
                ("unbounded_side", models.SmallIntegerField(default=0)),
                ("faults", models.PositiveIntegerField(default=0)),
                ("first_fault", models.TextField(blank=True)),
                ("earlier_faults", models.PositiveIntegerField(default=0)),
                ("earlier_first_fault", models.TextField(blank=True)),
                ("due_to_faults", models.BooleanField(default=False)),
                (
                    "contest",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="arena.contest",
                    ),
                ),
                (
                    "earlier",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="arena.version",
                    ),
                ),
                (
                    "opponent",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="arena.version",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["version_id"],
                "indexes": [
                    models.Index(
                        condition=models.Q(("status", "playing")),
                        fields=["seconds"],
                        name="comparisons_to_play",
                    )
                ],
            },
        ),
    ]
