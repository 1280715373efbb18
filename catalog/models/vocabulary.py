from django.db import models


class VocabularyFile(models.Model):
    """A copy of a list of names in a data folder's seeds/, so that it holds on every machine."""

    name = models.CharField(max_length=40, unique=True)
    text = models.TextField()
    origin = models.TextField()  # the machine and folder. Only there does the file's absence take it back

    def __str__(self) -> str:
        return self.name
