"""The whole catalog in one archive, which either kind of database can take. docs/backup.md describes the format."""
