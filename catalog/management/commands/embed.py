from typing import Any

from django.core.management.base import CommandError

from catalog.embedding.model_files import ModelError
from catalog.index.embedding_model import HAS_RUNTIME, model_fault, model_files
from catalog.index.vector_index import current_vector_index, store_vector_index
from catalog.management.base import CatalogCommand
from catalog.models import Process
from catalog.processes import usable_cores
from catalog.services.embedding import embed_papers, waiting_papers
from catalog.services.heartbeat import heartbeat


class Command(CatalogCommand):
    help = "Fetches the embedding model if it is missing, and embeds the papers that wait, on all cores."
    has_low_priority = True

    def handle(self, *args: Any, **options: Any) -> None:
        if not model_files():
            self.stdout.write("CLAIMBOOK_EMBEDDING_MODEL is off, so there is nothing to embed")
            return
        if (fault := provide_model(self)) or not (vectors := current_vector_index()):
            raise CommandError(fault)
        ids = waiting_papers(vectors)
        with heartbeat(Process.Kind.COMMAND), self.progress_bar("Embedding", " papers", len(ids)) as bar:
            for count in embed_papers(vectors.encoder, ids, usable_cores()):
                bar.update(count)
        store_vector_index()
        self.stdout.write(f"{len(ids)} embedded, {vectors.embedded} unchanged")


def provide_model(command: CatalogCommand) -> str:
    """Fetches it if it is missing. Returns why it cannot be used, or nothing."""
    if HAS_RUNTIME and (files := model_files()) and files.name and not files.stamp():
        command.tell(f"Fetching the model {files} from Hugging Face, once, for search by meaning")
        try:
            files.fetch()
        except ModelError as error:
            return str(error)
    return model_fault()
