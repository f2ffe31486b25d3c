"""Which hosts and addresses a request may reach."""

import ipaddress
import socket
from collections.abc import Callable, Sequence
from urllib.parse import urlsplit

from ...refusal import Refusal
from .address import DEFAULT_PORTS, ascii_host
from .call import Call
from .results import Outbound

Resolver = Callable[[str], Sequence[str]]
Endpoint = tuple[str, int]  # Host and port.


class Barred(Refusal):
    """The network's own refusal, as against one from its watch."""


class Policy:
    """What a run may reach, applied to each hop and each try."""

    def __init__(
        self,
        allow_hosts: Sequence[str],
        web: bool,
        watch: Callable[[Outbound], None] | None,
        resolver: Resolver,
    ) -> None:
        self._allowed = {host_and_port(entry) for entry in allow_hosts}
        self._web = web
        self._watch = watch
        self.resolver = resolver

    def allows(self, endpoint: Endpoint) -> bool:
        return endpoint in self._allowed or (endpoint[0], None) in self._allowed

    def trusts(self, call: Call, endpoint: Endpoint) -> bool:
        """Whether the operator vouched for this endpoint, so that it may be private."""
        return self.allows(endpoint) or (call.trusted and endpoint == endpoint_of(call.url))

    def announce(self, call: Call, url: str, cached: bool = False) -> None:
        """Everything that can refuse a request without asking DNS."""
        endpoint = host, _ = endpoint_of(url)
        if not self._web and not self.allows(endpoint):
            raise _offline(host)
        if is_address(host) and not is_public(host) and not self.trusts(call, endpoint):
            raise private_address(endpoint)
        if self._watch:
            self._watch(
                Outbound(call.method, url, host, call.purpose, call.url, call.provider, call.query, cached)
            )


def endpoint_of(url: str) -> Endpoint:
    try:
        parts = urlsplit(url)
        # A password in a URL would go unwatched into the record, and disguises the real host.
        if parts.scheme in DEFAULT_PORTS and parts.hostname and "@" not in parts.netloc:
            return ascii_host(parts.hostname), parts.port or DEFAULT_PORTS[parts.scheme]
    except ValueError:
        pass
    raise bad_url()


def bad_url() -> Barred:
    return Barred(
        "bad-url",
        "The address is not a valid http or https URL, or it holds a user name or password.",
        "Write it as https://HOST/PATH.",
    )


def system_resolver(host: str) -> list[str]:
    found = socket.getaddrinfo(host.encode(), None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(entry[4][0]) for entry in found))


def host_and_port(entry: str) -> tuple[str, int | None]:
    """Reads `host`, `host:port` or a pasted URL. No port means every port."""
    text = entry.strip()
    if is_address(text):
        return str(ipaddress.ip_address(text)), None
    try:
        parts = urlsplit(text if "://" in text else f"//{text}")
        if parts.hostname:
            return ascii_host(parts.hostname), parts.port
    except ValueError:
        pass
    raise Barred("bad-host", f"{entry!r} is not a host.", "Write it as HOST or HOST:PORT.")


def is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        # These forms carry an IPv4 address, and that is where the packets end up.
        if ip in ipaddress.IPv6Network("64:ff9b::/96"):
            return is_public(str(ipaddress.IPv4Address(ip.packed[-4:])))
        if inner := ip.ipv4_mapped or ip.sixtofour:
            return is_public(str(inner))
        if ip.is_site_local:
            return False
    return ip.is_global and not (ip.is_multicast or ip.is_reserved)


def is_local_name(host: str) -> bool:
    """Whether a name can only mean a machine on a private network, whoever resolves it."""
    return "." not in host or host.endswith((".localhost", ".local", ".internal", ".home.arpa"))


def private_address(endpoint: Endpoint) -> Barred:
    host, port = endpoint
    written = f"[{host}]" if ":" in host else host
    return Barred(
        "private-address",
        f"{host} is on this machine or a private network.",
        f"If it should be read, the operator starts the run with --allow-host {written}:{port}.",
    )


def _offline(host: str) -> Barred:
    return Barred(
        "offline",
        f"This run is offline, so nothing was sent to {host}.",
        f"Use the run's own sources, or have the operator start it with --web or --allow-host {host}.",
    )
