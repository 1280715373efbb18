"""The `claimbook` command, which is manage.py under another name."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "project.settings"
    try:
        from project import settings  # noqa: F401  # Django would hide a bad setting behind "Unknown command"
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    execute_from_command_line(sys.argv)
