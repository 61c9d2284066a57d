import django.db.models.deletion
import django.db.models.functions.datetime
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("arena", "0008_one_user_per_pseudonym"),
    ]

    operations = [
        migrations.AddField(
            model_name="bot",
            name="description",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="bot",
            name="started_from",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="arena.bot",
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="place",
            field=models.PositiveIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="season_points",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="tournament",
            name="first_occurrence",
            field=models.PositiveBigIntegerField(blank=True, db_index=True, null=True),
        ),
        migrations.AddField(
            model_name="version",
            name="published_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="renaming",
            name="kind",
            field=models.CharField(
                choices=[
                    ("user", "User name"),
                    ("pseudonym", "Pseudonym"),
                    ("bot", "Bot"),
                    ("team", "Team"),
                    ("tournament", "Tournament"),
                    ("contest", "Contest"),
                    ("course", "Course"),
                    ("bot_description", "Bot's description"),
                    ("tournament_description", "Tournament's description"),
                    ("contest_description", "Contest's description"),
                    ("course_description", "Course's description"),
                ],
                max_length=30,
            ),
        ),
        migrations.AddField(
            model_name="play",
            name="fault_reports",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="play",
            name="hint_choice",
            field=models.PositiveIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="play",
            name="hint_status",
            field=models.CharField(
                blank=True,
                choices=[("thinking", "Thinking"), ("ready", "Ready"), ("failed", "Failed")],
                db_index=True,
                default="",
                max_length=10,
            ),
        ),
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
        migrations.CreateModel(
            name="Tryout",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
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
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("finished", "Finished"),
                            ("failed", "Failed"),
                            ("replaced", "Replaced"),
                        ],
                        db_index=True,
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True, db_index=True)),
                ("packed_code", models.BinaryField()),
                ("packed_outcome", models.BinaryField(default=b"")),
                ("wins_before", models.JSONField(default=list)),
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
                    "opponent",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="arena.version",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tryouts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
    ]
