from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [('arena', '0004_convert_stored_data')]

    operations = [
        migrations.AddConstraint(
            model_name='user',
            constraint=models.UniqueConstraint(fields=('folded_name', 'namesake'), name='one_user_per_folded_name'),
        ),
    ]
