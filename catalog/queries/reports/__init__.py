"""Tables and figures about many papers."""
