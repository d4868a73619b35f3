"""Serves the tools over MCP. The `mcp` package is slow to import, so `view` and the command load it on first use."""
