import getpass
from typing import Any

from django.contrib.auth.management.commands import changepassword

from arena.models import User
from arena.services.accounts import passwords


class Command(changepassword.Command):
    """Django's `changepassword`, which here also revokes tokens and links, as any reset does."""

    def handle(self, *arguments: Any, **options: Any) -> str | None:
        said = super().handle(*arguments, **options)
        passwords.reset_password(
            User.objects.get(username=options["username"] or getpass.getuser())
        )
        return said
