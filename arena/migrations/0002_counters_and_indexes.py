from typing import Any

import django.db.models.deletion
from django.db import migrations, models
from django.db.models import F, OuterRef, Subquery, Sum


def give_seats_their_tournament(apps: Any, schema_editor: Any) -> None:
    own = apps.get_model('arena', 'Match').objects.filter(pk=OuterRef('match')).order_by()
    apps.get_model('arena', 'Seat').objects.update(tournament=Subquery(own.values('tournament')))


def count_what_was_played(apps: Any, schema_editor: Any) -> None:
    Board, Match, Seat, Tournament = (
        apps.get_model('arena', name) for name in ('Board', 'Match', 'Seat', 'Tournament')
    )
    faulty = Seat.objects.filter(faults__gt=0).order_by()
    for tournament, faults in list(faulty.values_list('match__tournament').annotate(Sum('faults'))):
        Tournament.objects.filter(pk=tournament).update(faults=faults)
    for board in Board.objects.filter(tournament=None):
        played = Match.objects.filter(
            tournament=None, game=board.game, seats=board.seats, status='finished'
        )
        board.ladder_games = played.aggregate(n=Sum(F('deals') * F('seats'), default=0))['n']
        board.ladder_faults = faulty.filter(match__in=played).aggregate(n=Sum('faults', default=0))['n']
        board.save()


class Migration(migrations.Migration):

    dependencies = [
        ('arena', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='board',
            name='ladder_faults',
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='board',
            name='ladder_games',
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='tournament',
            name='faults',
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='seat',
            name='tournament',
            field=models.ForeignKey(blank=True, db_index=False, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='arena.tournament'),
        ),
        migrations.AlterField(
            model_name='seat',
            name='version',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='seats', to='arena.version'),
        ),
        migrations.AddIndex(
            model_name='match',
            index=models.Index(condition=models.Q(('seconds__isnull', False)), fields=['game', 'seats', 'id'], name='matches_timed'),
        ),
        migrations.AddIndex(
            model_name='match',
            index=models.Index(condition=models.Q(('attempt__gt', 1)), fields=['attempt'], name='matches_retried'),
        ),
        migrations.AddIndex(
            model_name='seat',
            index=models.Index(fields=['version', 'match', 'tournament'], name='seats_by_version'),
        ),
        migrations.AddIndex(
            model_name='seat',
            index=models.Index(condition=models.Q(('faults__gt', 0)), fields=['version', 'match'], name='seats_with_faults'),
        ),
        migrations.RunPython(give_seats_their_tournament, migrations.RunPython.noop),
        migrations.RunPython(count_what_was_played, migrations.RunPython.noop),
    ]
