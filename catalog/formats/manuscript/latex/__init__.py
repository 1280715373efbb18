"""LaTeX in, and the layout that its PDF would have out: tokens, expansion, a tree, then tables, text and references."""
