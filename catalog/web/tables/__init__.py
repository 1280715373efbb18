"""The page of a table of a paper: seeing it beside its picture, checking it and annotating it."""
