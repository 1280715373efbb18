from django.db import models


class CitationKey(models.Model):
    """Manuscripts cite it, so it is never changed or given to another paper: no undo, merge or deletion touches it."""

    key = models.CharField(max_length=200)
    folded = models.CharField(max_length=200, unique=True)  # BibTeX ignores case
    public_id = models.CharField(max_length=32, db_index=True)  # of a paper, which may be merged or gone by now
    title_key = models.CharField(max_length=200)  # by which that paper is known if it is deleted and imported again

    def __str__(self) -> str:
        return self.key
