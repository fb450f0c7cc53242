import accounts.ids
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('characters', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='SavedSpell',
            fields=[
                ('id', models.CharField(default=accounts.ids.new_id, editable=False, max_length=12, primary_key=True, serialize=False)),
                ('data', models.JSONField()),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('character', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='spells', to='characters.character')),
            ],
            options={
                'ordering': ['created'],
            },
        ),
    ]
