"""What one PDF may take. docs/pdfs.md states these."""

MAX_SIZE = 100_000_000  # bytes
MAX_PAGES = 500
MAX_MEMORY = 480_000_000  # bytes of a child's address space, which holds all that is resident
SECONDS_TO_READ = 120
SECONDS_FOR_A_PAGE = 20  # its picture, or its words

TOO_LARGE = f"it is larger than {MAX_SIZE // 10**6} MB, which is the limit for a PDF"
