"""Where guests can reach the laptop."""

import socket
from ipaddress import IPv4Address

import psutil

# Adapters that lead to containers, virtual machines and tunnels, not to the room.
_ELSEWHERE = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vmware",
    "vbox",
    "virtualbox",
    "tun",
    "utun",
    "wg",
    "tailscale",
    "zt",
)


def own_addresses() -> list[str]:
    """The likeliest to be the Wi-Fi comes first."""
    states = psutil.net_if_stats()
    found = []
    for adapter, addresses in psutil.net_if_addrs().items():
        if adapter not in states or not states[adapter].isup:
            continue
        for address in (IPv4Address(one.address) for one in addresses if one.family == socket.AF_INET):
            if not (address.is_loopback or address.is_link_local):
                name = adapter.lower()
                wireless = name.startswith(("wl", "wi-fi", "en0"))
                found.append((name.startswith(_ELSEWHERE), not address.is_private, not wireless, address))
    return [str(entry[-1]) for entry in sorted(found)]
