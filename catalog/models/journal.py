import secrets

from django.db import models


class JournalEntry(models.Model):
    """Says that a paper or name was written. Triggers add these, and the indexes follow them; see catalog.index."""

    kind = models.CharField(max_length=10)  # the name of the model
    row_id = models.BigIntegerField()
    # Random, since after a rollback or a restore the same id stands for another write.
    token = models.IntegerField()

    class Meta:
        db_table = "catalog_touch"

    def __str__(self) -> str:
        return f"{self.kind} {self.row_id}"

    @staticmethod
    def new_token() -> int:
        return secrets.randbits(31)
