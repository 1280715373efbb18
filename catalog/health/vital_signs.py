"""The quick checks. Their words are shown to anyone, so they name no host, path or account."""

import os

from django.conf import settings
from django.db import Error, connection

from catalog.models import Process
from catalog.outages import Outage, is_data_folder_full, outage_behind
from catalog.schema import schema_fault


def faults() -> list[str]:
    """What makes pages fail in this process."""
    found = [_database_fault()]
    if is_data_folder_full():
        found.append("The disk of the data folder is full.")
    if not os.access(settings.DATA_DIR, os.W_OK):
        found.append("The data folder is missing, or cannot be written.")
    return [str(fault) for fault in found if fault]


def warnings() -> list[str]:
    """What is wrong with the installation, though this process is well."""
    found = []
    if not Process.has_a_worker():
        found.append("No worker is running, so imports from the admin will wait.")
    if Process.alive().filter(kind=Process.Kind.SERVER).values("key_digest").distinct().count() > 1:
        found.append("The servers have different secret keys, so sign-ins get lost. Set CLAIMBOOK_SECRET_KEY.")
    return found


def _database_fault() -> str:
    try:
        return schema_fault() or (Outage.READ_ONLY if _is_read_only() else "")
    except Error as error:
        return outage_behind(error) or "The database cannot be read."


def _is_read_only() -> bool:
    if connection.vendor == "sqlite":
        return not os.access(connection.settings_dict["NAME"], os.W_OK)
    with connection.cursor() as cursor:
        cursor.execute("SHOW transaction_read_only")
        return cursor.fetchone()[0] == "on"
