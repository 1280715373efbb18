"""A bibliography that went through the catalog prints as it did before."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("pandoc"), reason="needs pandoc")


def references(path: Path) -> dict[str, str]:
    """By key, in pandoc's default style, Chicago author-date."""
    command = ["pandoc", "--citeproc", "--bibliography", str(path), "--wrap=none", "--to=html", "--quiet"]
    done = subprocess.run(command, input='---\nnocite: "@*"\n---\n', capture_output=True, encoding="utf-8", check=True)
    entries = re.findall(r'<div id="ref-([^"]+)"[^>]*>(.*?)</div>', done.stdout, re.DOTALL)
    return {key: " ".join(re.sub(r"<[^>]+>", "", text).split()) for key, text in entries}
