"""The Model Context Protocol server. Only `server.py` imports the SDK, which is slow to load."""
