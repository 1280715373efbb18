"""What a reference manager's library holds beyond its citations: notes, tags, collections and attached files."""
