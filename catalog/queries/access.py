"""Who may read without an account."""

import ipaddress

from django.conf import settings


def is_open_to(address: str) -> bool:
    return is_loopback(address) if settings.PUBLIC_READING is None else settings.PUBLIC_READING


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False
