"""The tools that an agent gets over MCP. Each is a thin caller, and none decides anything."""

from governance.tools import graph_editing, graph_reading, reading, recall, remember

TOOLS = {
    tool.name: tool for module in (remember, recall, reading, graph_editing, graph_reading) for tool in module.TOOLS
}
