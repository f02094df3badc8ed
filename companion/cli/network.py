"""The addresses at which phones can find this machine. Adapters are only listed, never used."""

import re
from collections.abc import Iterable, Mapping
from ipaddress import IPv4Address, IPv4Network
from typing import Any

import ifaddr

from companion.web.addresses import Site
from companion.web.proxy import is_behind_proxy

EVERY_NETWORK, LOOPBACK = "0.0.0.0", "127.0.0.1"
_LOOPBACK_FOR = {EVERY_NETWORK: LOOPBACK, "::": "::1"}

# Home routers hand out the first of these most often, and containers take the last.
_HOME_NETWORKS = [IPv4Network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
# How the adapters of containers, virtual machines and VPNs are named. A phone is seldom on those.
_VIRTUAL = re.compile(
    r"^(br-|bridge|docker|ipsec|lxc|lxd|podman|ppp|tap|tun|utun|vbox|veth|virbr|vmnet|wg|zt)"
    r"|hyper-v|nordlynx|tailscale|tunnel|virtual|vmware|vpn|wireguard|wsl|zerotier",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)


def default_host(settings: Mapping[str, Any]) -> str:
    """Behind a proxy, nobody should be able to go round it."""
    return LOOPBACK if is_behind_proxy(settings) else EVERY_NETWORK


def sites(settings: Mapping[str, Any], host: str, port: int) -> list[Site]:
    """The likeliest first."""
    if settings.get("PUBLIC_URL"):
        return [Site(settings["PUBLIC_URL"])]
    hosts = own_addresses(ifaddr.get_adapters()) if host in _LOOPBACK_FOR else {host: ""}
    return [Site(_url(each, port), network) for each, network in hosts.items()]


def local_site(host: str, port: int) -> str:
    """Where this machine's own browser finds the server."""
    return _url(_LOOPBACK_FOR.get(host, host), port)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def own_addresses(adapters: Iterable[ifaddr.Adapter]) -> dict[str, str]:
    """Each with its adapter's name, the likeliest first. A name is only a hint, so all are kept."""
    named = {
        address: adapter.nice_name
        for adapter in adapters
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4)
        if not (address.is_loopback or address.is_link_local)
    }
    ranked = sorted(named, key=lambda address: _unlikeliness(address, named[address]))
    return {str(address): named[address] for address in ranked} or {LOOPBACK: ""}


def _unlikeliness(address: IPv4Address, name: str) -> tuple[bool, bool, int]:
    ranks = (rank for rank, network in enumerate(_HOME_NETWORKS) if address in network)
    return bool(_VIRTUAL.search(name)), not _WIRELESS.search(name), next(ranks, len(_HOME_NETWORKS))
