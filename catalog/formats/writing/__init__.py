"""Records and tables as files. Each writer yields its file piece by piece, and keeps nothing of what it has written."""
