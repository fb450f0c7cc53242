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
            name='Ledger',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('game', models.CharField(max_length=20)),
                ('format', models.PositiveSmallIntegerField()),
                ('state', models.TextField()),
                ('length', models.PositiveIntegerField(default=0)),
                ('changed', models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name='LedgerEntry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('kind', models.CharField(max_length=20)),
                ('label', models.TextField()),
                ('change', models.JSONField(default=dict)),
                ('undoes', models.JSONField(default=list)),
                ('xp', models.BigIntegerField()),
                ('balance', models.BigIntegerField()),
                ('actor_name', models.CharField(max_length=200)),
                ('by_gm', models.BooleanField(default=False)),
                ('session_name', models.CharField(blank=True, max_length=200)),
                ('key', models.CharField(blank=True, max_length=32)),
                ('actor', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('ledger', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='entries', to='ledger.ledger')),
            ],
            options={
                'ordering': ['number'],
                'indexes': [models.Index(fields=['ledger', 'kind', 'number'], name='ledger_ledg_ledger__78490f_idx')],
                'constraints': [models.UniqueConstraint(fields=('ledger', 'number'), name='one_entry_per_number'), models.UniqueConstraint(condition=models.Q(('key', ''), _negated=True), fields=('ledger', 'key'), name='one_entry_per_key')],
            },
        ),
    ]
