import django.db.models.deletion
import django.db.models.functions.datetime
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('arena', '0005_one_user_per_name'),
        ('auth', '0012_alter_user_first_name_max_length'),
    ]

    operations = [
        migrations.AddField(
            model_name='bot',
            name='secret',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='bot',
            name='was_entry',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='contest',
            name='allows_reviews',
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name='contest',
            name='archived_at',
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name='contest',
            name='copied_from',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='copies', to='arena.contest'),
        ),
        migrations.AddField(
            model_name='contest',
            name='description',
            field=models.TextField(blank=True, default=''),
        ),
        migrations.AddField(
            model_name='contest',
            name='roster_twins',
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name='gamerules',
            name='problem',
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name='gamerules',
            name='title',
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name='heartbeat',
            name='notice',
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name='member',
            name='address',
            field=models.CharField(blank=True, db_index=True, default='', max_length=254),
        ),
        migrations.AddField(
            model_name='member',
            name='imported_by',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='tournament',
            name='by_entrant',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='tournament',
            name='description',
            field=models.TextField(blank=True, default=''),
        ),
        migrations.AddField(
            model_name='user',
            name='former_pseudonym_key',
            field=models.TextField(blank=True, db_index=True, editable=False),
        ),
        migrations.AddField(
            model_name='user',
            name='has_unseen_renamings',
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name='user',
            name='name_key',
            field=models.TextField(blank=True, db_index=True, editable=False),
        ),
        migrations.AddField(
            model_name='user',
            name='pseudonym',
            field=models.CharField(blank=True, max_length=30),
        ),
        migrations.AddField(
            model_name='user',
            name='pseudonym_key',
            field=models.TextField(blank=True, editable=False),
        ),
        migrations.AddField(
            model_name='user',
            name='pseudonymous',
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name='Comparison',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('attempt', models.PositiveIntegerField(default=0)),
                ('tries_left', models.PositiveSmallIntegerField(default=8)),
                ('available_at', models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ('claimed_at', models.DateTimeField(blank=True, null=True)),
                ('last_failure', models.TextField(blank=True)),
                ('is_wanted', models.BooleanField(db_index=True, default=True)),
                ('versions', models.JSONField(default=list)),
                ('finished_at', models.DateTimeField(blank=True, null=True)),
                ('others', models.PositiveIntegerField(default=0)),
                ('partly_read', models.JSONField(default=list)),
                ('contest', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='comparison', to='arena.contest')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Course',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100)),
                ('description', models.TextField(blank=True)),
                ('time_zone', models.CharField(max_length=64)),
                ('invitation', models.CharField(max_length=32, unique=True)),
                ('roster_columns', models.JSONField(default=list)),
                ('roster_roles', models.JSONField(blank=True, default=dict)),
                ('roster_twins', models.JSONField(blank=True, default=dict)),
                ('archived_at', models.DateTimeField(blank=True, null=True)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('copied_from', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='copies', to='arena.course')),
            ],
            options={
                'ordering': ['-id'],
            },
        ),
        migrations.CreateModel(
            name='FormerName',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('folded_name', models.TextField(db_index=True)),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='former_names', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Measurement',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('game', models.CharField(max_length=20)),
                ('rules', models.PositiveSmallIntegerField()),
                ('seats', models.PositiveSmallIntegerField()),
                ('deals', models.PositiveIntegerField()),
                ('options', models.JSONField()),
                ('time_limit', models.FloatField()),
                ('seed', models.CharField(max_length=200)),
                ('attempt', models.PositiveIntegerField(default=0)),
                ('tries_left', models.PositiveSmallIntegerField(default=8)),
                ('available_at', models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ('claimed_at', models.DateTimeField(blank=True, null=True)),
                ('last_failure', models.TextField(blank=True)),
                ('is_graded', models.BooleanField()),
                ('is_finished', models.BooleanField(default=False)),
                ('deals_played', models.PositiveIntegerField(default=0)),
                ('half_points', models.PositiveIntegerField(default=0)),
                ('by_deal', models.BinaryField(default=b'')),
                ('low', models.FloatField(default=0)),
                ('high', models.FloatField(default=1)),
                ('faults', models.PositiveIntegerField(default=0)),
                ('opponent_faults', models.PositiveIntegerField(default=0)),
                ('seconds', models.FloatField(default=0)),
                ('contest', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='measurements', to='arena.contest')),
                ('opponent', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='arena.version')),
                ('version', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='measurements', to='arena.version')),
            ],
            options={
                'ordering': ['id'],
                'indexes': [models.Index(condition=models.Q(('is_finished', False)), fields=['contest', 'is_graded', 'seconds'], name='measurements_to_play')],
            },
        ),
        migrations.CreateModel(
            name='Grading',
            fields=[
                ('contest', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, serialize=False, to='arena.contest')),
                ('deals', models.PositiveIntegerField(default=430)),
                ('late_percent_per_day', models.DecimalField(decimal_places=2, default=0, max_digits=5)),
                ('most_late_percent', models.DecimalField(decimal_places=2, default=100, max_digits=5)),
                ('regraded_at', models.DateTimeField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name='Milestone',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('works', 'Works'), ('beats', 'Beats'), ('rank', 'Rank')], max_length=10)),
                ('points', models.DecimalField(decimal_places=2, max_digits=6)),
                ('percent', models.PositiveSmallIntegerField(blank=True, null=True)),
                ('contest', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='milestones', to='arena.contest')),
                ('opponent', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='arena.version')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='OfferedPackage',
            fields=[
                ('name', models.TextField(primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name='Override',
            fields=[
                ('entrant', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, serialize=False, to='arena.entrant')),
                ('points', models.DecimalField(decimal_places=2, max_digits=8)),
                ('reason', models.CharField(max_length=500)),
                ('while_disqualified', models.BooleanField()),
                ('at', models.DateTimeField(auto_now=True)),
                ('by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Renaming',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('user', 'User name'), ('pseudonym', 'Pseudonym'), ('bot', 'Bot'), ('team', 'Team'), ('tournament', 'Tournament'), ('contest', 'Contest'), ('course', 'Course'), ('tournament_description', "Tournament's description"), ('contest_description', "Contest's description"), ('course_description', "Course's description")], max_length=30)),
                ('target', models.PositiveBigIntegerField()),
                ('old', models.TextField()),
                ('old_key', models.CharField(db_index=True, max_length=64)),
                ('new', models.TextField(blank=True)),
                ('reason', models.CharField(blank=True, max_length=200)),
                ('at', models.DateTimeField(auto_now_add=True)),
                ('by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('owners', models.ManyToManyField(related_name='renamings', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['-id'],
            },
        ),
        migrations.CreateModel(
            name='Review',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('attempt', models.PositiveIntegerField(default=0)),
                ('tries_left', models.PositiveSmallIntegerField(default=8)),
                ('available_at', models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ('claimed_at', models.DateTimeField(blank=True, null=True)),
                ('last_failure', models.TextField(blank=True)),
                ('number', models.PositiveIntegerField(default=1)),
                ('seat', models.PositiveSmallIntegerField(default=0)),
                ('sample', models.JSONField(default=list)),
                ('game', models.CharField(max_length=20)),
                ('rules', models.PositiveSmallIntegerField()),
                ('asked_at', models.DateTimeField(db_index=True)),
                ('is_wanted', models.BooleanField(db_index=True, default=True)),
                ('progress', models.JSONField(default=dict)),
                ('findings', models.JSONField(default=dict)),
                ('asked_by', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('match', models.ForeignKey(blank=True, db_index=False, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='reviews', to='arena.match')),
                ('play', models.OneToOneField(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, to='arena.play')),
                ('version', models.OneToOneField(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, to='arena.version')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('match', 'number', 'seat'), name='one_review_per_seat')],
            },
        ),
        migrations.CreateModel(
            name='RulesVersion',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('game', models.CharField(max_length=20)),
                ('rules', models.PositiveSmallIntegerField()),
                ('code', models.CharField(max_length=64)),
                ('samples', models.JSONField(default=list)),
                ('failures_in_a_row', models.PositiveIntegerField(default=0)),
                ('last_failure', models.TextField(blank=True)),
                ('failed_at', models.DateTimeField(blank=True, null=True)),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('game', 'rules'), name='one_rules_version')],
            },
        ),
        migrations.CreateModel(
            name='Ruling',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('about', models.CharField(max_length=200)),
                ('kind', models.CharField(choices=[('extension', 'Extension'), ('disqualification', 'Disqualification'), ('reinstatement', 'Reinstatement'), ('removal', 'Removal'), ('override', 'Override'), ('regrading', 'Regrading')], max_length=20)),
                ('detail', models.TextField(blank=True)),
                ('at', models.DateTimeField(auto_now_add=True)),
                ('by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('contest', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='rulings', to='arena.contest')),
                ('entrant', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='rulings', to='arena.entrant')),
            ],
            options={
                'ordering': ['-id'],
            },
        ),
        migrations.CreateModel(
            name='SignOn',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('issuer', models.TextField()),
                ('subject', models.CharField(max_length=255)),
                ('address', models.CharField(blank=True, db_index=True, max_length=254)),
                ('used_at', models.DateTimeField()),
                ('user', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='sign_on', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('issuer', 'subject'), name='one_account_per_subject')],
            },
        ),
        migrations.CreateModel(
            name='SimilarPair',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('share', models.FloatField()),
                ('other_share', models.FloatField()),
                ('lines', models.JSONField()),
                ('other_lines', models.JSONField()),
                ('contest', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='similar_pairs', to='arena.contest')),
                ('other', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='arena.version')),
                ('version', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='arena.version')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('version', 'other'), name='one_pair')],
            },
        ),
        migrations.CreateModel(
            name='Enrolment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=200)),
                ('address', models.CharField(blank=True, db_index=True, default='', max_length=254)),
                ('roster_key', models.TextField(blank=True)),
                ('cells', models.JSONField(default=dict)),
                ('section', models.CharField(blank=True, max_length=200)),
                ('left_at', models.DateTimeField(blank=True, null=True)),
                ('course', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='enrolments', to='arena.course')),
                ('imported_by', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='enrolments', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['id'],
                'constraints': [models.UniqueConstraint(fields=('course', 'user'), name='one_enrolment')],
            },
        ),
        migrations.CreateModel(
            name='Staff',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('role', models.CharField(choices=[('teacher', 'Teacher'), ('assistant', 'Assistant')], max_length=10)),
                ('course', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='staff', to='arena.course')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='staff_roles', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['id'],
                'constraints': [models.UniqueConstraint(fields=('course', 'user'), name='one_staff_role')],
            },
        ),
        migrations.CreateModel(
            name='StaffInvitation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('role', models.CharField(choices=[('teacher', 'Teacher'), ('assistant', 'Assistant')], max_length=10)),
                ('note', models.CharField(blank=True, max_length=100)),
                ('digest', models.CharField(max_length=64, unique=True)),
                ('expires_at', models.DateTimeField()),
                ('by', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('course', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='staff_invitations', to='arena.course')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='GradedGames',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('packed', models.BinaryField()),
                ('measurement', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='graded_games', to='arena.measurement')),
            ],
            options={
                'verbose_name_plural': 'graded games',
                'ordering': ['id'],
            },
        ),
        migrations.AlterField(
            model_name='rosterupload',
            name='contest',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='roster_uploads', to='arena.contest'),
        ),
        migrations.AddField(
            model_name='contest',
            name='course',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='contests', to='arena.course'),
        ),
        migrations.AddField(
            model_name='rosterupload',
            name='course',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='roster_uploads', to='arena.course'),
        ),
        migrations.AddField(
            model_name='member',
            name='enrolment',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='members', to='arena.enrolment'),
        ),
    ]
