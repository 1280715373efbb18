"""A bibliography that went through the catalog prints as it did before."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from catalog.formats.curation import Curation
from catalog.formats.record import Record
from catalog.formats.writing import bibtex, csl
from tests.formats.reading import read

pytestmark = pytest.mark.skipif(not shutil.which("pandoc"), reason="needs pandoc")


def references(path: Path) -> dict[str, str]:
    """By key, in pandoc's default style, Chicago author-date."""
    command = ["pandoc", "--citeproc", "--bibliography", str(path), "--wrap=none", "--to=html", "--quiet"]
    done = subprocess.run(command, input='---\nnocite: "@*"\n---\n', capture_output=True, encoding="utf-8", check=True)
    entries = re.findall(r'<div id="ref-([^"]+)"[^>]*>(.*?)</div>', done.stdout, re.DOTALL)
    return {key: " ".join(re.sub(r"<[^>]+>", "", text).split()) for key, text in entries}


def test_the_samples_give_the_same_references(shared, tmp_path):
    """With -s it prints the figures of docs/exporting.md, and what differs."""
    pairs = []
    for sample in sorted([*shared.glob("samples/bibtex/*.bib"), *shared.glob("samples/csl-json/*.json")]):
        if sample.name == "pmlr-v176.bib":  # pandoc cannot read it
            continue
        original, export = tmp_path / sample.name, tmp_path / f"export{sample.suffix}"
        original.write_bytes(re.sub(rb"(?im)^@string\((.*)\)", rb"@string{\1}", sample.read_bytes()))  # for pandoc
        records = [item for item in read(sample.read_bytes()) if isinstance(item, Record)]
        for record in records:
            record.curation = Curation(id="sample", citation_key=record.citation_key)
        export.write_text("".join((bibtex if sample.suffix == ".bib" else csl).write(records)), encoding="utf-8")
        before, after = references(original), references(export)
        assert after.keys() == {record.citation_key for record in records}
        pairs += [(before[key], after[key]) for key in after]
    equal = sum(before == after for before, after in pairs)
    different = [(before, after) for before, after in pairs if before.lower() != after.lower()]
    print(*(f"- {before}\n+ {after}" for before, after in different), sep="\n")
    print(f"{len(pairs)} references: {equal} equal, {len(pairs) - len(different)} equal but for case")
    assert equal / len(pairs) > 0.75
    assert len(different) / len(pairs) < 0.05
