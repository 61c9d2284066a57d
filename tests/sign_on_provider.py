"""A real OpenID Connect provider on loopback, which a test can make answer wrongly."""

import base64
import json
import re
import sys
import threading
from contextlib import contextmanager
from operator import attrgetter

import flask
import httpx
import oidc_provider_mock
import pytest
from authlib.integrations.flask_oauth2.requests import FlaskOAuth2Request
from joserfc import jwt
from joserfc.jwk import RSAKey
from werkzeug.serving import make_server


class Provider:
    def __init__(self):
        self.key = RSAKey.generate_key(2048, {"kid": "ours"})
        self.behave()
        app = oidc_provider_mock.app(require_nonce=True)
        app.add_url_rule("/favicon.ico", "icon", lambda: "")
        app.after_request(self._interfere)
        self.server = make_server("127.0.0.1", 0, app, threaded=True)
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=60)

    def behave(self):
        self.is_down, self.change_answer, self.token_requests = False, None, []

    def knows(self, subject, **claims):
        self.http.put(f"/users/{subject}", json=claims).raise_for_status()

    def signed_again(self, answer, key=None, **changes):
        """The token endpoint's answer, with these claims changed, or dropped if they are None."""
        claims = json.loads(base64.urlsafe_b64decode(answer["id_token"].split(".")[1] + "=="))
        claims = {name: value for name, value in (claims | changes).items() if value is not None}
        token = jwt.encode({"alg": "RS256", "kid": "ours"}, claims, key or self.key)
        return answer | {"id_token": token}

    def _interfere(self, response):
        if self.is_down:
            return flask.Response(status=503)
        if response.mimetype == "text/html":  # whose style sheet would come from the internet
            response.set_data(re.sub(rb"<link\b[^>]*>", b"", response.get_data()))
        answer = response.get_json(silent=True) or {}
        if "keys" in answer:
            return flask.jsonify(keys=[*answer["keys"], self.key.as_dict(private=False)])
        if "id_token" in answer:
            self.token_requests.append(flask.request.form.to_dict())
            if self.change_answer:
                return flask.jsonify(self.change_answer(answer))
        return response


def _bridge_to_authlib(patch):
    """The provider's last release for Python 3.11 uses names that Authlib's server has dropped."""
    for name in ("data", "redirect_uri"):
        moved = property(attrgetter(f"payload.{name}"))
        patch.setattr(FlaskOAuth2Request, name, moved, raising=False)
    for name, value in {
        "resolve_client_private_key": lambda given: RSAKey.import_key(given["key"]),
        "get_client_algorithm": lambda given: given["alg"],
        "get_client_claims": lambda given: {"iss": given["iss"]},
    }.items():

        def method(self, client, value=value):
            return value(self.get_jwt_config(None))

        patch.setattr(oidc_provider_mock._app.OpenIDCode, name, method)


@contextmanager
def running_provider():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")  # or the provider would insist on https
        if sys.version_info < (3, 12):
            _bridge_to_authlib(patch)
        provider = Provider()
        thread = threading.Thread(target=provider.server.serve_forever, args=[0.05])
        thread.start()
        try:
            yield provider
        finally:
            provider.http.close()
            provider.server.shutdown()
            thread.join()
