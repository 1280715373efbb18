import os
from typing import Any

from django.core.management.base import CommandError
from django.db import connections

from catalog.garbage_collection import freeze_loaded_objects, tune_for_serving
from catalog.management.base import CatalogCommand


class Command(CatalogCommand):
    help = (
        "Serves the catalog to an assistant, by the Model Context Protocol over stdin and stdout. "
        "It only reads, unless CLAIMBOOK_TOKEN holds a member's API token."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        tune_for_serving()
        # Here, so that listing the commands or asking for help does not load the SDK.
        from catalog.mcp.answers import Refusal
        from catalog.mcp.server import CatalogServer
        from catalog.mcp.writing import Member

        secret = os.environ.get("CLAIMBOOK_TOKEN", "").strip()
        member = Member(secret) if secret else None
        try:
            server = CatalogServer(member)
            cause = member.why_not_write() if member else "CLAIMBOOK_TOKEN is not set."
        except Refusal as refusal:
            raise CommandError(str(refusal)) from None
        rights = f"It only reads: {cause}" if cause else "It can tag and annotate."
        self.tell(f"Serving the Model Context Protocol on stdin and stdout. {rights}")
        connections.close_all()  # each call opens its own
        freeze_loaded_objects()
        server.run("stdio")
