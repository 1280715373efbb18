"""Who may read without an account, and who may see PDFs."""

import ipaddress

from django.conf import settings

from catalog.models import Role, Viewer, has_role


def is_open_to(address: str) -> bool:
    return is_loopback(address) if settings.PUBLIC_READING is None else settings.PUBLIC_READING


def may_see_pdfs(user: Viewer) -> bool:
    """The files, and the pictures and text of their pages, which are their publishers' to hand out."""
    return bool(settings.PUBLIC_PDFS) or has_role(user, Role.READER)


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False
