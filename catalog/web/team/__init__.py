"""The pages on which a team works together."""
