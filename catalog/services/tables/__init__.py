"""The tables of PDFs: storing what was read, and what people correct."""
