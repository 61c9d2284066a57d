"""Signing up without a one-time link: who may, and how often from one network."""

import math
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from arena.models import Contest, Course, SignUpCount, StaffInvitation, User
from arena.services.accounts import users
from arena.services.common.refusals import RefusalError


def is_allowed(next_page: str = "") -> bool:
    """Whether a visitor may sign up. If that takes an invitation, `next_page` must be one."""
    return bool(
        settings.ARENA_OPEN_SIGNUP
        or (next_page and Contest.objects.by_invitation(next_page))
        or (next_page and Course.objects.by_invitation(next_page))
        or (next_page and StaffInvitation.objects.by_link(next_page))
    )


def sign_up(user: User, *, network: str) -> User:
    """Saves the new account, unless its network has made its share for the day."""
    now, limit = timezone.now(), settings.ARENA_LIMITS.signups_per_day
    SignUpCount.objects.filter(expires_at__lte=now).delete()
    with transaction.atomic():
        count, _ = SignUpCount.objects.select_for_update().get_or_create(
            network=salted_hmac("sign-ups", network, algorithm="sha256").hexdigest(),
            defaults={"expires_at": now + timedelta(days=1)},
        )
        if count.accounts >= limit:
            hours = math.ceil((count.expires_at - now) / timedelta(hours=1))
            raise RefusalError(
                f"The limit is {limit:,} new accounts a day from one network. Try again in "
                f"{hours} h, or ask an organiser for an invitation.",
                status=429,
            )
        count.accounts += 1
        count.save()
        return users.save_new_account(user)
