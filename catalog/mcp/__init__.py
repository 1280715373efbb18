"""The Model Context Protocol server. Its SDK is slow to load, so only `claimbook mcp` imports this package."""
