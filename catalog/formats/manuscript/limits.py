"""What one manuscript in LaTeX may take. docs/audit.md states these."""

MAX_SIZE = 200_000_000  # bytes of an archive, and of all the text that is read, with its .bib files
MAX_FILES = 10_000  # in an archive or a folder
MAX_TEX = 3_000_000  # characters, with inputs and macros expanded
MAX_MACRO = 300_000  # characters that one use of a macro may expand to
MAX_INPUTS = 2000
MAX_DEPTH = 100  # of braces and environments
MAX_TABLES = 300
MAX_CITED = 999  # the reader of tables knows citations of three digits
