"""Only the classes change. The tables keep their names, and the old content types stay with their permissions."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("catalog", "0013_jobs_as_tasks")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterModelTable("touch", "catalog_touch"),
                migrations.RenameModel("Touch", "JournalEntry"),
                migrations.AlterModelTable("clue", "catalog_clue"),
                migrations.RenameModel("Clue", "BlockingKey"),
                migrations.AlterModelTable("requestturn", "catalog_requestturn"),
                migrations.RenameModel("RequestTurn", "RateLimit"),
            ]
        )
    ]
