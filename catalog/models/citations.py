from django.db import models


class CitationKey(models.Model):
    """Manuscripts rely on it, so it is never changed or given out again: no undo, merge or deletion touches it."""

    key = models.CharField(max_length=200)
    folded = models.CharField(max_length=200, unique=True)  # BibTeX ignores case
    public_id = models.CharField(max_length=32, db_index=True)  # of a paper, which may be merged or gone by now

    def __str__(self) -> str:
        return self.key
