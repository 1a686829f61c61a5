"""How other devices on the home network can reach this computer."""

import socket
from ipaddress import IPv4Address

import ifaddr


def addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest first. They are read from the system: nothing is sent."""
    found = {IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4}
    usable = [address for address in found if not (address.is_loopback or address.is_link_local)]
    # Home routers hand out 192.168 or 10; Docker's bridges take 172.
    likelihood = {192: 0, 10: 1}
    return [str(ip) for ip in sorted(usable, key=lambda ip: (likelihood.get(ip.packed[0], 2), ip))]


def names() -> list[str]:
    name = socket.gethostname()
    return [name, f"{name.partition('.')[0]}.local"]
