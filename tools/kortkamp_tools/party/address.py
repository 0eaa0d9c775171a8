"""Where guests can reach the laptop."""

import socket
from ipaddress import IPv4Address, IPv4Network
from typing import Any

import psutil

# Adapters that lead to containers, virtual machines and tunnels, not to the room.
_NAMES_ELSEWHERE = (
    *"docker br- bridge veth virbr vmnet vmware vbox virtualbox lxc lxd".split(),
    *"tun tap utun ppp wg tailscale zt".split(),
)
# Windows calls them all "Ethernet", but the start of the hardware address tells their maker.
_MAKERS_ELSEWHERE = ("0a:00:27", "08:00:27", "00:50:56", "00:15:5d", "00:1c:42", "00:ff:")
# VirtualBox's own, and those that VPNs use.
_NETWORKS_ELSEWHERE = tuple(map(IPv4Network, ("192.168.56.0/24", "100.64.0.0/10", "198.18.0.0/15")))
# On a network with only IPv6, a laptop gives itself one of these, which no other device can reach.
_MAKE_BELIEVE = IPv4Network("192.0.0.0/29")


def own_addresses() -> list[str]:
    """The likeliest to be the Wi-Fi comes first."""
    states = psutil.net_if_stats()
    found = []
    for adapter, entries in psutil.net_if_addrs().items():
        if adapter not in states or not states[adapter].isup:
            continue
        name = adapter.lower()
        wireless = name.startswith(("wl", "wi-fi", "en0"))
        for entry in (one for one in entries if one.family == socket.AF_INET):
            address = IPv4Address(entry.address)
            if not (address.is_loopback or address.is_link_local or address in _MAKE_BELIEVE):
                elsewhere = _leads_elsewhere(name, entries) or entry.netmask == "255.255.255.255"
                unlikely = any(address in network for network in _NETWORKS_ELSEWHERE)
                found.append((elsewhere, not wireless, unlikely, not address.is_private, address))
    return [str(entry[-1]) for entry in sorted(found)]


def _leads_elsewhere(name: str, entries: list[Any]) -> bool:
    hardware = [one.address.lower().replace("-", ":") for one in entries if one.family == psutil.AF_LINK]
    is_tunnel = not hardware or "vpn" in name
    return is_tunnel or name.startswith(_NAMES_ELSEWHERE) or hardware[0].startswith(_MAKERS_ELSEWHERE)
