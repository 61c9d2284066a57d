from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [('arena', '0007_addresses_and_pseudonyms')]

    operations = [
        migrations.AddConstraint(
            model_name='user',
            constraint=models.UniqueConstraint(fields=('pseudonym_key',), name='one_user_per_pseudonym'),
        ),
    ]
