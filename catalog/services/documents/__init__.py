"""The PDFs of papers: their files, reading them, and which paper each belongs to."""
