"""Work that is done by a worker, on Django's Tasks API."""
