"""Runs Ratifact against llama.cpp and SmolLM2-360M-Instruct: `python -m benchmarks.real_server`.

It needs llama-server, as from `micromamba create -p DIR -c conda-forge llama.cpp`, and the weights from huggingface.co.
"""

import os
import shutil
import subprocess
import sys
import time
import venv
from argparse import ArgumentParser
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from platformdirs import user_cache_path

from benchmarks import extraction
from benchmarks.stage import stage
from tests.installation import free_port

HERE, MODEL = Path(__file__).parent, "SmolLM2-360M-Instruct"


def weights_in(folder):
    if not (weights := folder / f"{MODEL}.gguf").exists():
        venv.create(folder / "converter", with_pip=True)
        python = folder / "converter/bin/python"
        subprocess.run([python, "-m", "pip", "install", "--quiet", "-r", HERE / "requirements.txt"], check=True)
        subprocess.run([python, HERE / "to_gguf.py", weights], check=True)
    return weights


@contextmanager
def serving(program, folder, threads):
    """Gives the endpoint's address."""
    port, log = free_port(), folder / "server.log"
    options = f"--host 127.0.0.1 --port {port} --threads {threads} --parallel 1 --ctx-size 8192"
    options += " --predict 2000 --temp 0 --repeat-penalty 1.1"
    command = [program, "--model", weights_in(folder), "--jinja", "--chat-template-file", HERE / "tools.jinja"]
    with log.open("w") as output, subprocess.Popen([*command, *options.split()], stderr=output) as server:
        try:
            while not _is_ready(port):
                if server.poll() is not None:
                    sys.exit(f"llama-server stopped. See {log}.")
                time.sleep(0.5)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.terminate()


def _is_ready(port):
    with suppress(OSError), build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/health"):
        return True
    return False


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--server", default="llama-server", help="its path, if it is not on PATH")
    parser.add_argument("--folder", type=Path, default=user_cache_path("ratifact"), help="keeps the converted model")
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    parser.add_argument("--documents", type=Path, help="also score extraction on this file")
    parser.add_argument("--limit", type=int, default=3, help="how many of its documents")
    options = parser.parse_args()
    if (program := shutil.which(options.server)) is None:
        parser.error(f"There is no {options.server}. Install llama.cpp, or give its path with --server.")
    options.folder.mkdir(parents=True, exist_ok=True)
    with serving(program, options.folder.resolve(), options.threads) as url:
        os.environ.update(RATIFACT_MODEL=MODEL, OPENAI_BASE_URL=url, OPENAI_API_KEY="", RATIFACT_MODEL_TIMEOUT="1800")
        with stage() as scene:
            from benchmarks.real_server.checks import run_checks

            failed = run_checks(scene)
            if options.documents:
                extraction.measure(scene, options.documents, options.limit)
    sys.exit(bool(failed))


main()
