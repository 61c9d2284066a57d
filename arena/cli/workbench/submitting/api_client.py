"""Talks to an arena's REST API, with the address and token that were saved last time."""

import os
import re
import ssl
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

import httpx
import msgspec
import platformdirs
import socksio
import typer

from arena.cli.workbench.submitting.proxy_and_certificates import proxy_for, trusted_certificates
from engine.errors import ArenaError, InputError


class _Saved(msgspec.Struct):
    server: str | None = None
    tokens: dict[str, str] = {}  # by server, so that a token is never sent to another


class Client:
    def __init__(self, address: str, http: httpx.Client, has_proxy: bool) -> None:
        self.address, self._http, self._has_proxy = address, http, has_proxy

    @classmethod
    @contextmanager
    def connect(cls, server: str | None, token: str | None) -> Iterator[Self]:
        """Signs in, asking for whatever is neither given nor saved."""
        saved = _load()
        address = _address(server or saved.server or _ask("The arena's address", "--server URL"))
        token = token or saved.tokens.get(address)
        token = (token or _ask(f"A token from {address}/accounts/", "--token KEY", True)).strip()
        if not re.fullmatch(r"[!-~]+", token):
            raise InputError(f"That is not a token. Copy a new one from {address}/accounts/")
        with httpx.Client(
            base_url=f"{address}/api/v1/",
            headers={"Authorization": f"Token {token}"},
            timeout=60,
            proxy=(proxy := proxy_for(address)),
            verify=trusted_certificates(),
            trust_env=False,
        ) as http:
            client = cls(address, http, has_proxy=proxy is not None)
            client.get("account/")  # only what works is saved
            _save(_Saved(address, saved.tokens | {address: token}))
            yield client

    def get(self, path: str) -> Any:
        return self._read(self._send("GET", path))

    def download(self, path: str) -> bytes:
        if not (response := self._send("GET", path)).is_success:
            self._read(response)
        return response.content

    def upload(
        self, path: str, fields: dict[str, str], file: tuple[str, bytes]
    ) -> tuple[Any, bool]:
        """Posts a bot. Returns the answer, and whether the arena made a new version."""
        response = self._send("POST", path, data=fields, files={"file": file})
        return self._read(response), response.status_code == httpx.codes.CREATED

    def _send(self, method: str, path: str, **content: Any) -> httpx.Response:
        try:
            return self._http.request(method, path, **content)
        except (httpx.HTTPError, socksio.SOCKSError) as error:
            advice = "Check --server" + ", and the proxy that is set" * self._has_proxy
            if _is_untrusted_certificate(error):
                advice = (
                    "If your organisation has its own certificate, install it in this system, or "
                    "name its PEM file in SSL_CERT_FILE"
                )
            raise ArenaError(f"Cannot reach {self.address}: {error}. {advice}.") from None

    def _read(self, response: httpx.Response) -> Any:
        if response.is_redirect:
            moved = response.headers.get("Location", "").partition("/api/v1/")[0]
            raise InputError(f"{self.address} sends visitors to {moved}. Use that as --server.")
        try:
            answer = dict(response.json())
        except (ValueError, TypeError):
            said = f"{response.status_code} {response.reason_phrase}"
            raise ArenaError(f"{self.address} answered {said}, and not as an arena does.") from None
        if response.is_success:
            return answer
        message = " ".join(" ".join(v) if isinstance(v, list) else str(v) for v in answer.values())
        if response.status_code == 401:
            message += " Then pass it with --token."
        raise (ArenaError if response.is_server_error else InputError)(message)


def _is_untrusted_certificate(error: BaseException | None) -> bool:
    while error and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    return error is not None


def _address(text: str) -> str:
    """The scheme and host of an address, so that any page's will do, as copied from a browser."""
    with suppress(httpx.InvalidURL, UnicodeError):
        url = httpx.URL(text.strip())
        if url.scheme in ("http", "https") and url.host:
            return f"{url.scheme}://{url.netloc.decode()}"
    raise InputError(f"Give the arena's address as in https://arena.example.org, not {text!r:.80}.")


def _ask(question: str, flag: str, secret: bool = False) -> str:
    if not sys.stdin.isatty():
        raise InputError(f"{question} is needed. Pass it once with {flag}, and it is saved.")
    return str(typer.prompt(question, hide_input=secret, err=True))


def _path() -> Path:
    return platformdirs.user_config_path("card-bot-arena", appauthor=False) / "servers.json"


def _load() -> _Saved:
    try:
        return msgspec.json.decode(_path().read_bytes(), type=_Saved)
    except (OSError, ValueError):  # it only saves typing, so it can be started afresh
        return _Saved()


def _save(saved: _Saved) -> None:
    if saved == _load():
        return
    try:
        _path().parent.mkdir(parents=True, exist_ok=True)
        # Readable by its owner alone from the first byte, and replaced whole.
        with tempfile.NamedTemporaryFile(dir=_path().parent, delete=False) as draft:
            draft.write(msgspec.json.encode(saved))
        os.replace(draft.name, _path())
    except OSError as error:
        print(f"The address and token could not be saved: {error}", file=sys.stderr)
