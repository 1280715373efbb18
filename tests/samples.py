"""The real files in ../shared/samples, and what a person reads in them."""

import json

from tests.conftest import REPOSITORY

FOLDER = REPOSITORY.parent / "shared" / "samples"
EXPECTED = json.loads((FOLDER / "expected.json").read_text()) if FOLDER.is_dir() else []
COLUMN_MAPS = {"table/own-sheet-chinese-headers.xlsx": "题目=title,作者=author,时间=year,期刊=venue"}
