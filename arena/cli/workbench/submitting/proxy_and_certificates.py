"""How this machine reaches a server: through which proxy, and trusting which certificates."""

import os
import ssl
from urllib.request import getproxies, proxy_bypass

import certifi
import httpx
import truststore

from engine.errors import InputError

# Where OpenSSL, pip and curl are told of a company's own certificate.
_BUNDLE_VARIABLES = ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE")


def trusted_certificates() -> ssl.SSLContext:
    """Trusts the system's certificates, certifi's, and any that the environment names."""
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_verify_locations(certifi.where(), os.environ.get("SSL_CERT_DIR") or None)
    for variable in _BUNDLE_VARIABLES:
        if path := os.environ.get(variable):
            try:
                context.load_verify_locations(*((None, path) if os.path.isdir(path) else (path,)))
            except OSError as error:
                raise InputError(
                    f"{variable} names {path}, which cannot be read as certificates: "
                    f"{error.strerror}. Point it at a PEM file, or unset it."
                ) from None
    return context


def proxy_for(address: str) -> httpx.Proxy | None:
    """The proxy that the environment or the system sets for an address. Others go unchecked."""
    url, proxies = httpx.URL(address), getproxies()
    named = proxies.get(url.scheme) or proxies.get("all")
    if not named or proxy_bypass(url.netloc.decode()) or proxy_bypass(url.host):
        return None
    scheme, _, rest = named.rpartition("://")
    scheme = {"": "http", "socks": "socks5"}.get(scheme.lower(), scheme)  # as desktops write it
    try:
        return httpx.Proxy(f"{scheme}://{rest}")
    except (ValueError, httpx.InvalidURL):
        raise InputError(  # without its address, which may hold a password
            f"The {scheme} proxy that is set cannot be used. Set {url.scheme.upper()}_PROXY to one "
            "such as http://host:3128 or socks5://host:1080, or add the arena to NO_PROXY."
        ) from None
