"""From paths to the files to import."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from catalog.extraction import vocabulary
from catalog.formats.library.exports import without_attachments
from catalog.formats.library.folders import DiskFolder
from catalog.formats.source import NOT_DATA, Source
from catalog.seed_vocabulary import seed_folders


def find_sources(paths: Sequence[Path] = ()) -> list[Source]:
    """A folder stands for the files in and below it. No path stands for the seeds/ folders."""
    if not paths:
        return without_attachments([source for folder in seed_folders() for source in _below(folder)])
    sources = []
    for path in paths:
        if os.path.isdir(path):  # noqa: PTH112  # Path.is_dir raises on a name that is too long
            sources += _below(path) or [Source.unreadable(str(path), "the folder holds no files to import")]
        else:
            sources.append(Source.of_path(path))
    return without_attachments(sources)


def _below(root: Path) -> list[Source]:
    sources = list(_in_folder(root))
    for source in sources:
        if source.path:
            source.folder = DiskFolder(source.path.parent.relative_to(root).parts, root)
    return sources


def _in_folder(folder: Path) -> Iterator[Source]:
    is_seeds = folder.resolve() in [seeds.resolve() for seeds in seed_folders()]
    try:
        entries = sorted(folder.iterdir())
    except OSError as error:
        yield Source.unreadable(str(folder), f"cannot be read: {error.strerror}")
        return
    for path in entries:
        if NOT_DATA.fullmatch(path.name) or (is_seeds and path.name in vocabulary.FILES):
            continue
        if not path.is_dir():
            yield Source.of_path(path) if path.is_file() else Source.unreadable(str(path), "not a regular file")
        elif not (path.is_symlink() and folder.resolve().is_relative_to(path.resolve())):  # a link back up never ends
            yield from _in_folder(path)
