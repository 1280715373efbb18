"""The analysis database: flat tables for notebooks and SQL. Its revisions are in migrations/."""
