import accounts.ids
import campaigns.models.campaigns
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Campaign',
            fields=[
                ('id', models.CharField(default=accounts.ids.new_id, editable=False, max_length=12, primary_key=True, serialize=False)),
                ('name', models.CharField(max_length=200)),
                ('invite', models.CharField(default=campaigns.models.campaigns.new_invite, max_length=32, unique=True)),
                ('house_rules', models.JSONField(default=dict)),
                ('share_sheets', models.BooleanField(default=False)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('pitch', models.TextField(blank=True)),
                ('tone', models.TextField(blank=True)),
                ('themes', models.TextField(blank=True)),
                ('conflicts', models.TextField(blank=True)),
                ('character_fit', models.TextField(blank=True)),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='RollCall',
            fields=[
                ('id', models.CharField(default=accounts.ids.new_id, editable=False, max_length=12, primary_key=True, serialize=False)),
                ('data', models.JSONField()),
                ('hidden', models.BooleanField(default=False)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                'ordering': ['-created'],
            },
        ),
        migrations.CreateModel(
            name='Session',
            fields=[
                ('id', models.CharField(default=accounts.ids.new_id, editable=False, max_length=12, primary_key=True, serialize=False)),
                ('number', models.PositiveIntegerField()),
                ('started', models.DateTimeField(default=django.utils.timezone.now)),
                ('ended', models.DateTimeField(null=True)),
                ('played', models.DateField(default=django.utils.timezone.localdate)),
                ('hours', models.FloatField(default=0)),
                ('bonus', models.IntegerField(default=0)),
                ('xp', models.IntegerField(default=0)),
                ('shifts', models.PositiveSmallIntegerField(default=1)),
                ('recap', models.TextField(blank=True)),
                ('skipped', models.JSONField(default=list)),
                ('key', models.CharField(blank=True, max_length=32)),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='Webhook',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('discord_id', models.CharField(max_length=20)),
                ('token', models.CharField(max_length=200)),
                ('thread_id', models.CharField(blank=True, max_length=20)),
                ('rolls', models.BooleanField(default=True)),
                ('levels', models.BooleanField(default=True)),
                ('recaps', models.BooleanField(default=True)),
                ('delivered', models.DateTimeField(null=True)),
                ('failed', models.DateTimeField(null=True)),
                ('failure', models.CharField(blank=True, max_length=300)),
                ('stopped', models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name='GmNotes',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.TextField(blank=True)),
                ('campaign', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
            ],
        ),
        migrations.CreateModel(
            name='Member',
            fields=[
                ('id', models.CharField(default=accounts.ids.new_id, editable=False, max_length=12, primary_key=True, serialize=False)),
                ('is_gm', models.BooleanField(default=False)),
                ('joined', models.DateTimeField(default=django.utils.timezone.now)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='members', to='campaigns.campaign')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='memberships', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Roll',
            fields=[
                ('id', models.CharField(default=accounts.ids.new_id, editable=False, max_length=12, primary_key=True, serialize=False)),
                ('name', models.CharField(max_length=200)),
                ('hidden', models.BooleanField(default=False)),
                ('data', models.JSONField()),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('campaign', models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='rolls', to='campaigns.campaign')),
            ],
            options={
                'ordering': ['-created'],
            },
        ),
    ]
