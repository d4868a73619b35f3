"""Scripts for a second look at the `pair` fixture."""

from tests.scripted import calls, says

SETTLING = "Okonjo, first name Ilse, runs the depot."
EACH_TOOL = [
    ("facts", {"side": "right"}),
    ("passages", {"side": "left"}),
    ("decisions", {"text": "OKON"}),
    ("namesakes", {"side": "left"}),
    ("consequences", {}),
]


def looking_up(lookups, conclusion):
    def script(request):
        done = len(request.tool_results)
        return calls(lookups[done]) if "tools" in request.body and done < len(lookups) else says(conclusion)

    return script
