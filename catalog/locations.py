"""Where the files that ship with Claimbook are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# A wheel carries seeds/ and migrations/ inside the package; a checkout has them at the top.
IS_CHECKOUT = not (_PACKAGE / "seeds").is_dir()
SEEDS_DIR = (_PACKAGE.parent if IS_CHECKOUT else _PACKAGE) / "seeds"
REVISIONS_DIR = _PACKAGE.parent / "migrations" if IS_CHECKOUT else _PACKAGE / "revisions"
