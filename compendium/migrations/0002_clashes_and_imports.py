import common.ids
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaigns', '0002_initial'),
        ('compendium', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Import',
            fields=[
                ('id', models.CharField(default=common.ids.new_id, editable=False, max_length=12, primary_key=True, serialize=False)),
                ('created', models.DateTimeField(auto_now_add=True)),
                ('summary', models.CharField(max_length=200)),
                ('before', models.JSONField()),
                ('campaign', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('owner', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['-created'],
            },
        ),
        migrations.CreateModel(
            name='Overruled',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(max_length=10)),
                ('key', models.CharField(max_length=200)),
                ('share', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='overruled', to='compendium.share')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('share', 'kind', 'key'), name='one_ruling_an_entry')],
            },
        ),
    ]
