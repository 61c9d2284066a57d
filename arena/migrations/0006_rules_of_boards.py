from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [('arena', '0005_one_user_per_name')]

    operations = [
        migrations.RemoveConstraint(model_name='board', name='one_leaderboard'),
        migrations.AddField(
            model_name='board',
            name='rules',
            field=models.PositiveSmallIntegerField(default=1),
            preserve_default=False,
        ),
        migrations.AddConstraint(
            model_name='board',
            constraint=models.UniqueConstraint(condition=models.Q(('tournament', None)), fields=('game', 'rules', 'seats'), name='one_leaderboard'),
        ),
    ]
