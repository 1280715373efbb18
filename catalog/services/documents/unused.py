"""Which stored PDFs are still needed, and clearing away the others."""

from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta
from pathlib import PurePosixPath

from django.utils import timezone

from catalog.models import BackgroundJob, Change, Document, Process, Upload
from catalog.models.ownership import name_of_model
from catalog.pdf.layout import BadPdf
from catalog.services.documents import files

_KEPT_ANYWAY = timedelta(days=1)  # a file is stored before the row that refers to it


def digests_in_use() -> set[str]:
    """By a paper, by an import or a job that has not finished, or by the history, from which an undo restores."""
    deletions = Change.objects.filter(model=name_of_model(Document), action=Change.Action.DELETE)
    jobs = BackgroundJob.objects.exclude(state=BackgroundJob.State.FINISHED)
    # In the order in which a file passes from one to the next, so that none slips through meanwhile.
    found = {*Upload.objects.values_list("sha256", flat=True)}
    found |= {arguments.get("sha256") for arguments in jobs.values_list("arguments", flat=True)}
    found |= {*Document.objects.values_list("sha256", flat=True)}
    found |= {before.get("sha256") for before in deletions.values_list("before", flat=True)}
    found |= {*Document.objects.values_list("sha256", flat=True)}
    return {digest for digest in found if digest and files.DIGEST.fullmatch(digest)}


def discard_files(digests: Collection[str]) -> None:
    """Those that were uploaded in vain. What is left here, the housekeeping finds."""
    if digests and not _may_be_importing():
        for digest in set(digests) - digests_in_use():
            with suppress(BadPdf):
                files.delete(files.name_of(digest))


def clear_unused_files(however_many: bool = False) -> int:
    """Returns how many it has spared, because a storage that is mostly unknown here may be another catalog's."""
    names, long_ago = list(files.stored_names()), timezone.now() - _KEPT_ANYWAY
    if not names or _may_be_importing():
        return 0
    in_use = digests_in_use()
    ours = [name for name in names if name.endswith(".part") or files.DIGEST.fullmatch(PurePosixPath(name).stem)]
    unknown = [name for name in ours if PurePosixPath(name).stem not in in_use]
    unused = [name for name in unknown if files.stored_at(name) < long_ago]
    if len(unused) > len(ours) - len(unknown) and not however_many:
        return len(unused)
    for name in unused:
        files.delete(name)
    return 0


def _may_be_importing() -> bool:
    """The command keeps no list of the files that it has found stored, and is about to refer to."""
    return Process.alive().filter(kind=Process.Kind.COMMAND).exists()
