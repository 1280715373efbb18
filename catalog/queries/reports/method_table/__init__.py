"""One table of a list's methods, with the columns that someone picked."""
