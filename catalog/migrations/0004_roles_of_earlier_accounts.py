from typing import Any

from django.conf import settings
from django.db import migrations

from catalog.text.names import fold


def fill(apps: Any, schema_editor: Any) -> None:
    """Every account could annotate, and staff could use the admin."""
    memberships = apps.get_model("catalog", "Membership").objects
    for user in apps.get_model(settings.AUTH_USER_MODEL).objects.filter(is_active=True, is_superuser=False):
        memberships.get_or_create(user=user, defaults={"role": "curator" if user.is_staff else "reviewer"})
    for note in apps.get_model("catalog", "Annotation").objects.all():
        note.search_text = fold(" ".join(f"{note.body} {note.quote}".split()))
        note.save(update_fields=["search_text"])


class Migration(migrations.Migration):
    dependencies = [("catalog", "0003_team")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
