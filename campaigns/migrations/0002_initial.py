import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('campaigns', '0001_initial'),
        ('characters', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name='roll',
            name='character',
            field=models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='rolls', to='characters.character'),
        ),
        migrations.AddField(
            model_name='roll',
            name='follows',
            field=models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='next', to='campaigns.roll'),
        ),
        migrations.AddField(
            model_name='roll',
            name='user',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='rolls', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='rollcall',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='roll_calls', to='campaigns.campaign'),
        ),
        migrations.AddField(
            model_name='roll',
            name='call',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='answers', to='campaigns.rollcall'),
        ),
        migrations.AddField(
            model_name='session',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='sessions', to='campaigns.campaign'),
        ),
        migrations.AddField(
            model_name='campaign',
            name='latest_session',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.session'),
        ),
        migrations.AddField(
            model_name='webhook',
            name='campaign',
            field=models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='webhook', to='campaigns.campaign'),
        ),
        migrations.AddConstraint(
            model_name='member',
            constraint=models.UniqueConstraint(fields=('campaign', 'user'), name='one_seat_per_campaign'),
        ),
        migrations.AddIndex(
            model_name='roll',
            index=models.Index(fields=['campaign', '-created'], name='campaigns_r_campaig_377d4a_idx'),
        ),
        migrations.AddIndex(
            model_name='roll',
            index=models.Index(fields=['character', '-created'], name='campaigns_r_charact_e06171_idx'),
        ),
        migrations.AddConstraint(
            model_name='roll',
            constraint=models.UniqueConstraint(fields=('call', 'character'), name='one_answer_per_character'),
        ),
        migrations.AddConstraint(
            model_name='session',
            constraint=models.UniqueConstraint(fields=('campaign', 'number'), name='one_session_per_number'),
        ),
    ]
