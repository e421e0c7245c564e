"""Connections that cannot reach a private address."""

import asyncio
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

import httpcore2
import httpx2

from estate.sources.refusal import SourceError

_NAT64 = IPv6Network("64:ff9b::/96")
_GLOBAL_UNICAST = IPv6Network("2000::/3")


def is_public(address: str) -> bool:
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        carried = IPv4Address(int(ip) & 0xFFFFFFFF) if ip in _NAT64 else ip.ipv4_mapped
        if carried := carried or ip.sixtofour:
            return is_public(str(carried))
        return ip in _GLOBAL_UNICAST and ip.is_global
    return ip.is_global and not ip.is_multicast


class _PublicBackend(httpcore2.AnyIOBackend):
    async def connect_tcp(
        self,
        host: str,
        port: int,
        timeout: float | None = None,
        local_address: str | None = None,
        socket_options: Iterable[httpcore2.SOCKET_OPTION] | None = None,
    ) -> httpcore2.AsyncNetworkStream:
        """Connect to the very address that was checked: asked twice, a name may answer twice."""
        try:
            found = await asyncio.get_running_loop().getaddrinfo(
                host, port, type=socket.SOCK_STREAM
            )
        except OSError as error:
            raise httpcore2.ConnectError(str(error)) from error
        addresses = [str(entry[4][0]) for entry in found]
        if not all(map(is_public, addresses)):
            raise PrivateAddressError("blocked", f"{host} is a private address")
        *others, last = addresses
        for address in others:
            try:
                return await super().connect_tcp(address, port, timeout)
            except httpcore2.ConnectError, httpcore2.ConnectTimeout:
                continue
        return await super().connect_tcp(last, port, timeout)


class PrivateAddressError(SourceError):
    pass


class PublicTransport(httpx2.AsyncHTTPTransport):
    def __init__(self) -> None:
        # The transport takes no backend, so it is given a pool that has one.
        self._pool = httpcore2.AsyncConnectionPool(
            ssl_context=httpx2.create_ssl_context(),
            max_connections=100,
            keepalive_expiry=5,
            network_backend=_PublicBackend(),
        )
