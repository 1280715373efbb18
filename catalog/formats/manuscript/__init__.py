"""A manuscript to audit, from LaTeX or a PDF. It is read in memory, and its TeX is parsed and never run."""
