"""The steps of the check of credited numbers: whom a row credits, what that paper gives, and the verdict."""
