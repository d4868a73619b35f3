"""Machines as network namespaces on one bridge. That is in a namespace too, so the host's network is untouched."""

import subprocess
from contextlib import ExitStack, contextmanager

HUB, HUB_ADDRESS = "hub", "10.77.0.1"
WEBS, WORKERS = ["web1", "web2"], ["worker1", "worker2", "worker3", "worker4"]
# The second beat is an operator's mistake, which must do no harm.
MODEL_WORKERS, BEATS, DESK = ["model1", "model2"], ["beat1", "beat2"], "desk"
ADDRESSES = {name: f"10.77.0.{n}" for n, name in enumerate([*WEBS, *WORKERS, *MODEL_WORKERS, *BEATS, DESK], 2)}


def on(network, machine):
    """The start of a command line that runs there."""
    return ["ip", "netns", "exec", f"{network}-{machine}"]


def _ip(words):
    subprocess.run(["ip", *words.split()], check=True)


@contextmanager
def namespaces(network):
    with ExitStack() as stack:
        for machine in (HUB, *ADDRESSES):
            _ip(f"netns add {network}-{machine}")
            stack.callback(_ip, f"netns delete {network}-{machine}")
            _ip(f"-n {network}-{machine} link set lo up")
        hub = f"-n {network}-{HUB}"
        _ip(f"{hub} link add name switch up type bridge")
        _ip(f"{hub} address add {HUB_ADDRESS}/24 dev switch")
        for machine, address in ADDRESSES.items():
            _ip(f"{hub} link add name {machine} master switch up type veth peer name eth0 netns {network}-{machine}")
            _ip(f"-n {network}-{machine} address add {address}/24 dev eth0")
            _ip(f"-n {network}-{machine} link set eth0 up")
        yield
