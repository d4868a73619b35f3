"""A base as an agent's memory: the user's words, and the graph of the reference MCP memory server."""
