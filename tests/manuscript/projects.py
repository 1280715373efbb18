"""Small LaTeX projects."""

import io
import zipfile
from itertools import groupby

from catalog.formats.manuscript.reading import read_uploads

BIB = r"""
@string{vision = "Conference on Vision"}
@inproceedings{moss, title={Deep {Moss} Layers}, author={Quill, Ada and R{\'e}ed, Bo and Fern, Cy},
  booktitle=vision, year=2016, doi={10.1109/x.2016.90}, eprint={1512.99385}}
@article{pine, title={Reading Both Ways}, author={Jo Pine and Mi Oak},
  journal={arXiv preprint arXiv:1810.99805}, year={2018}}
@misc{unused, title={Never Cited}, author={Al Birch}, year=2020}
"""


def document(body, preamble=""):
    return "\n".join(
        [r"\documentclass{article}", preamble, r"\begin{document}", body, r"\bibliography{refs}", r"\end{document}"]
    )


def read(body, preamble="", **files):
    """A file's name has an underscore for its dot."""
    named = {"main.tex": document(body, preamble), "refs.bib": BIB}
    named |= {name.replace("_", "."): text for name, text in files.items()}
    return read_uploads({name: text.encode() for name, text in named.items() if text is not None})


def text_of(manuscript):
    return " ".join(manuscript.layout.pages[0].text.split())


def rows_of(table):
    return [[cell.text for cell in row] for _, row in groupby(table.cells, lambda cell: cell.row)]


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", compression) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()
