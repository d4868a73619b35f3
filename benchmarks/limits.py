"""What a request past a limit, or costly just inside one, takes of a real server whose memory is capped.

Each row gives the server's CPU time, also as a multiple of an ordinary batch's in the same run, and its peak memory.
Linux only. Words on the command line choose the rows.
"""

import os
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.api.oversized import COSTLY, REFUSED, REFUSED_OVER_MCP, Server, batch, capped_server, claim, said, tool
from tests.installation import Installation, own_database


def measure(server: Server, method: str, path: str, body: object) -> tuple[int, float, int]:
    """The status, the CPU seconds and the peak in MB."""
    parent = Path(f"/proc/{server.process.pid}")
    children = [child for file in parent.glob("task/*/children") for child in file.read_text().split()]
    processes = [parent, *(Path("/proc", child) for child in children)]

    def cpu() -> float:
        ticks = sum(sum(map(int, (one / "stat").read_text().rpartition(")")[2].split()[11:13])) for one in processes)
        return ticks / os.sysconf("SC_CLK_TCK")

    for one in processes:
        (one / "clear_refs").write_text("5")  # Starts the peak anew.
    before, (status, _) = cpu(), server.send(method, path, body)
    peak = max(int(re.findall(r"VmHWM:\s*(\d+)", (one / "status").read_text())[0]) for one in processes)
    return status, cpu() - before, peak // 1024


def main() -> None:
    rows = {name: (method, path, body) for name, (method, path, body, _) in REFUSED.items()}
    rows |= {f"MCP: {name}": ("POST", "/mcp", body) for name, (body, _, _) in REFUSED_OVER_MCP.items()}
    rows |= {f"Taken: {name}": ("POST", path, body) for name, (path, body, _) in COSTLY.items()}
    with (
        TemporaryDirectory() as folder,
        own_database() as url,
        capped_server(Installation(Path(folder), url)) as server,
    ):
        server.send("POST", "/mcp", tool("remember", text="The first call loads the code."))
        ordinary = batch([said(f"usual {number}", claims=[claim(-number)]) for number in range(1000)])
        _, unit, peak = measure(server, "POST", "/observations/batch", ordinary)
        print(f"A batch of 1,000 claims: {unit:.2f} s, {peak} MB")
        for name, (method, path, body) in rows.items():
            if not sys.argv[1:] or any(word in name for word in sys.argv[1:]):
                try:
                    status, cpu, peak = measure(server, method, path, body())
                except (OSError, IndexError) as error:
                    sys.exit(f"{name}: the server died ({error})")
                print(f"{name:50} {status} {cpu:6.2f} s {cpu / unit:6.1f}× {peak:5} MB", flush=True)


if __name__ == "__main__":
    main()
