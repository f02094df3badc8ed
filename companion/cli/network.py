"""The addresses at which phones can find this machine."""

from collections.abc import Iterable, Mapping
from ipaddress import IPv4Address, IPv4Network
from typing import Any

import ifaddr

from companion.web.proxy import is_behind_proxy

EVERY_NETWORK, LOOPBACK = "0.0.0.0", "127.0.0.1"

# Home routers hand out the first of these most often, and containers take the last.
_HOME_NETWORKS = [IPv4Network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
# How the adapters of containers, virtual machines and VPNs are named. No phone is on those.
_VIRTUAL = (
    *("br-", "bridge", "docker", "lxc", "lxd", "podman", "veth", "virbr"),
    *("hyper-v", "vbox", "virtualbox", "vmnet", "vmware"),
    *("tailscale", "tap", "tun", "utun", "wg", "wireguard", "zt"),
)


def default_host(settings: Mapping[str, Any]) -> str:
    """Behind a proxy, nobody should be able to go round it."""
    return LOOPBACK if is_behind_proxy(settings) else EVERY_NETWORK


def sites(settings: Mapping[str, Any], host: str, port: int) -> list[str]:
    """The likeliest first."""
    if settings.get("PUBLIC_URL"):
        return [settings["PUBLIC_URL"]]
    hosts = own_addresses(ifaddr.get_adapters()) if host in (EVERY_NETWORK, "::") else [host]
    return [f"http://[{each}]:{port}" if ":" in each else f"http://{each}:{port}" for each in hosts]


def own_addresses(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    """The likeliest first. Virtual adapters count only when there is no other kind."""
    real: list[IPv4Address] = []
    virtual: list[IPv4Address] = []
    for adapter in adapters:
        addresses = [IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4]
        kind = virtual if adapter.nice_name.lower().startswith(_VIRTUAL) else real
        kind += [each for each in addresses if not (each.is_loopback or each.is_link_local)]
    return [str(each) for each in sorted(real or virtual, key=_unlikeliness)] or [LOOPBACK]


def _unlikeliness(address: IPv4Address) -> int:
    ranks = (rank for rank, network in enumerate(_HOME_NETWORKS) if address in network)
    return next(ranks, len(_HOME_NETWORKS))
