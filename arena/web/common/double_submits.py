"""Makes a form that is sent twice, as by a double click, take effect once.

Each form on a page carries a random key. The first request with that key and those values is
handled. A repeat waits for it, in whichever process, and is given the same redirect and cookies.
A refusal is not remembered, and a request with no key, such as a script's, is simply handled.
"""

import base64
import hashlib
import json
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime, timedelta

from cryptography.fernet import Fernet
from django.conf import settings
from django.db import DatabaseError, IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac

from arena.models import SentForm
from arena.web.common.actions import ATTEMPT_FAILED
from arena.web.common.errors import error_response
from arena.web.common.templating import FORM_KEY

_REMEMBERED = timedelta(minutes=1)
_ABANDONED = timedelta(minutes=5)  # by a process that died before it answered
_PATIENCE_SECONDS = 30
_PAUSE_SECONDS = 0.05


class DoubleSubmitMiddleware:
    """Gives a repeat the first answer. It must precede the session's, to see every new cookie."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        is_form = request.method == "POST" and not request.path.startswith("/api/")
        if not (is_form and FORM_KEY in request.POST):
            return self.get_response(request)
        sending = _Sending(_contents(request), request.COOKIES)
        give_up_at = time.monotonic() + _PATIENCE_SECONDS
        while time.monotonic() < give_up_at:
            if answer := sending.recall():
                return answer
            if sending.claim():
                return self._handle(request, sending)
            time.sleep(_PAUSE_SECONDS)
        advice = "Look whether it took effect before you fill it in again."
        return error_response(request, 409, f"This form has been sent already. {advice}")

    def _handle(self, request: HttpRequest, sending: "_Sending") -> HttpResponse:
        began = timezone.now()
        response = self.get_response(request)
        # The work is done, so its answer must get through even if it cannot be remembered.
        with suppress(DatabaseError), transaction.atomic():
            if response.status_code == 302 and ATTEMPT_FAILED not in request.META:
                # A later click may come with the cookies that this answer sets, or without.
                cookies = {name: cookie.value for name, cookie in response.cookies.items()}
                _Sending(sending.contents, request.COOKIES | cookies).remember(response)
                sending.remember(response)
                sending.forget_earlier(began)
            else:
                SentForm.objects.filter(digest=sending.digest).delete()
        return response


class _Sending:
    """One form's contents, from one browser.

    An answer can sign someone in or show a token. So it is given only for the same cookies, and
    is encrypted with a key that takes the request itself to work out.
    """

    def __init__(self, contents: str, cookies: Mapping[str, str]) -> None:
        names = (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME)
        self.contents = contents
        self.browser = _keyed("browser", [cookies.get(name, "") for name in names]).hex()
        self.digest = _keyed("digest", [self.browser, contents]).hex()
        self._cipher = Fernet(base64.urlsafe_b64encode(_keyed("key", [self.browser, contents])))

    def claim(self) -> bool:
        """Whether this request gets to handle the form. Of several at once, only one does."""
        now = timezone.now()
        if SentForm.objects.filter(digest=self.digest, expires_at__gt=now).exists():
            return False  # without a write, which on SQLite would hold up the one that has it
        try:
            with transaction.atomic():
                SentForm.objects.filter(expires_at__lte=now).delete()
                SentForm(self.digest, self.browser, "", now + _ABANDONED).save(force_insert=True)
        except IntegrityError:
            return False
        return True

    def remember(self, response: HttpResponse) -> None:
        cookies = [cookie.OutputString() for cookie in response.cookies.values()]
        answer = self._cipher.encrypt(json.dumps([response["Location"], cookies]).encode())
        SentForm(self.digest, self.browser, answer.decode(), timezone.now() + _REMEMBERED).save()

    def recall(self) -> HttpResponse | None:
        row = SentForm.objects.filter(digest=self.digest, expires_at__gt=timezone.now()).first()
        if row is None or not row.answer:
            return None
        location, cookies = json.loads(self._cipher.decrypt(row.answer))
        response = HttpResponseRedirect(location)
        for cookie in cookies:
            response.cookies.load(cookie)
        return response

    def forget_earlier(self, moment: datetime) -> None:
        """Drops this browser's earlier answers. After A and then B, A again is no double click."""
        answered = SentForm.objects.filter(browser=self.browser).exclude(answer="")
        answered.filter(expires_at__lt=moment + _REMEMBERED).delete()


def _contents(request: HttpRequest) -> str:
    """A digest of the address, fields and files. The raw body will not do: its boundary varies."""
    files = []
    for field, sent in request.FILES.lists():
        for file in sent:
            files.append([field, file.name, hashlib.sha256(file.read()).hexdigest()])
            file.seek(0)
    return _keyed("contents", [request.get_full_path(), list(request.POST.lists()), files]).hex()


def _keyed(purpose: str, values: object) -> bytes:
    return salted_hmac(f"sent form {purpose}", json.dumps(values), algorithm="sha256").digest()
