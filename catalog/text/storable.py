"""Text that a database can hold and UTF-8 can spell."""

import re

_SURROGATE = re.compile("[\ud800-\udfff]")


def storable(text: str, *, nul: str = "", surrogate: str = "?") -> str:
    """Replaces NULs, which PostgreSQL refuses, and halves of surrogate pairs, which JSON and file names can bring."""
    text = text.replace("\0", nul)
    try:
        text.encode()  # several times faster than the search
    except UnicodeEncodeError:
        return _SURROGATE.sub(surrogate, text)
    return text
