from django.db import migrations
from django.db.models import Value
from django.db.models.functions import Replace


def drop_apostrophes(apps, schema_editor):
    entries = apps.get_model("compendium", "Entry").objects
    entries.filter(text__contains="'").update(text=Replace("text", Value("'"), Value("")))


class Migration(migrations.Migration):
    dependencies = [("compendium", "0002_clashes_and_imports")]

    operations = [migrations.RunPython(drop_apostrophes, migrations.RunPython.noop)]
