"""The `claimbook` command, which is manage.py under another name."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from catalog.garbage_collection import tune_for_a_command

# They start without the admin, which takes long to load. urls.py loads it if they come to need an address.
_WITHOUT_PAGES = {
    *("audit", "backup", "doctor", "embed", "export_catalog", "extract"),
    *("import_seeds", "publish", "restore", "worker"),
}


def main() -> None:
    tune_for_a_command()
    os.environ["DJANGO_SETTINGS_MODULE"] = "project.settings"
    try:
        from project.settings import INSTALLED_APPS  # Django would hide a bad setting behind "Unknown command"
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    if _WITHOUT_PAGES.intersection(sys.argv[1:2]):
        INSTALLED_APPS[INSTALLED_APPS.index("django.contrib.admin")] = "django.contrib.admin.apps.SimpleAdminConfig"
    execute_from_command_line(sys.argv)
