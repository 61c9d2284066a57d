"""What every template can use."""

import re
import secrets
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import template
from django.conf import settings
from django.core.paginator import Page
from django.forms import BaseForm, BoundField, FileField
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest
from django.template.defaulttags import CsrfTokenNode, querystring
from django.urls import reverse
from django.utils import dateformat
from django.utils.html import escape, format_html
from django.utils.safestring import mark_safe
from django.utils.text import Truncator

from arena.models import Bot, Tournament
from arena.models.games import MatchSettings
from arena.models.ratings import Estimate, Rating
from arena.services.accounts import signups
from arena.services.bots import tryouts
from arena.services.common import descriptions
from arena.services.games import availability
from arena.services.grading.lines import number_text, share_text
from arena.services.profiles import public_profiles
from arena.web.common.charts import interval_bars
from engine import options
from engine.errors import InputError
from engine.game import Game
from engine.games import GAMES, GameUnavailableError, find_game
from engine.limits import size_text

FORM_KEY = "form_key"

# The sections of the menu, and the paths that belong to each.
_SECTIONS = {
    "games": r"/(leaderboards|play)/",
    "tournaments": r"/tournaments/",
    "contests": r"/contests/",
    "courses": r"/courses/",
    "manual": r"/docs/",
    "bots": r"/bots/(new/)?$",  # a bot's own page may be anyone's
    "running": r"/(status|moderation)/",
    "account": r"/accounts/",
}

register = template.Library()
register.filter("points", number_text)
register.filter("exact_percent", share_text)
register.filter("profile_address", public_profiles.address)
register.filter("size", size_text)
register.filter("allows_sign_up", signups.is_allowed)
register.simple_tag(tryouts.opponents, name="try_opponents")


class FormRenderer(TemplatesSetting):
    form_template_name = "common/_form.html"
    field_template_name = "common/_field.html"


def site(request: HttpRequest) -> dict[str, object]:
    return {
        "games": GAMES.values(),
        "limits": settings.ARENA_LIMITS,
        "open_signup": signups.is_allowed(),
        "sign_on_name": settings.ARENA_SIGN_ON and settings.ARENA_SIGN_ON.name,
    }


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    """Stands in for Django's tag, and adds the key by which a double submit is known."""
    key = format_html('<input type="hidden" name="{}" value="{}">', FORM_KEY, secrets.token_hex(16))
    return format_html("{}{}", CsrfTokenNode().render(context), key)


@register.simple_tag(takes_context=True)
def mark_section(context: template.RequestContext, section: str) -> str:
    """The attribute that marks an item of the menu, if this page is in its section."""
    is_current = re.match(_SECTIONS[section], context.request.path_info)
    return mark_safe(' aria-current="true"') if is_current else ""


@register.simple_tag(takes_context=True)
def tab(context: template.RequestContext, label: str, route: str, pk: int) -> str:
    """A link to one of the pages about a thing, marked if it is this page."""
    address = reverse(route, args=[pk])
    mark = mark_safe(' aria-current="page"') if address == context.request.path else ""
    return format_html('<a href="{}"{}>{}</a>', address, mark, label)


@register.simple_tag(takes_context=True)
def form_refusals(context: template.Context) -> list[tuple[BoundField | None, str]]:
    """What is wrong with any of the page's forms, with the field if it is about one."""
    # Not `isinstance`, which would load the lazy user, even while the database is down.
    forms: list[Any] = [v for v in context.flatten().values() if issubclass(type(v), BaseForm)]
    return [
        (form[name] if name in form.fields else None, " ".join(problems))
        for form in dict.fromkeys(forms)
        for name, problems in form.errors.items()
    ]


@register.filter
def dropped_file(field: BoundField) -> str:
    """The name of the file that a refused form came with. No page can fill that in again."""
    is_dropped = isinstance(field.field, FileField) and field.data and field.form.errors
    return str(field.data.name) if is_dropped else ""


@register.filter
def of_bot(by_bot: dict[int, str], bot: int) -> str:
    return by_bot.get(bot, "")


@register.filter
def owner_link(bot: Bot, length: int = 150) -> str:
    """A bot's `owner_name`, as a link if there is a profile that lists the bot."""
    return _link(bot.owner_name, length, public_profiles.owner_address(bot))


@register.filter
def creator_link(tournament: Tournament, length: int = 150) -> str:
    return _link(tournament.creator_name, length, public_profiles.creator_address(tournament))


def _link(name: str, length: int, address: str | None) -> str:
    name = Truncator(name).chars(length)
    return format_html('<a class="person" href="{}">{}</a>', address, name) if address else name


@register.filter
def game_title(name: str) -> str:
    return availability.title(name)


@register.filter
def why_unplayable(played: MatchSettings | Bot) -> str:
    """Why the arena cannot play or replay this just now, or an empty string."""
    try:
        find_game(played.game, getattr(played, "rules", None))
    except GameUnavailableError as error:
        return str(error)
    return ""


@register.filter
def has_luck(game: Game) -> bool:
    """Whether it has an estimate of luck. A template that looked for itself would call it."""
    return game.estimate is not None


@register.filter
def rule_text(played: MatchSettings) -> str:
    """Its rule options in words, or as they are stored if its game cannot explain them."""
    try:
        return option_text(played.rule_set, played.options)
    except InputError:
        stored = (f"{name}={value}" for name, value in played.options.items())
        return ", ".join([f"Version {played.rules}", *stored])


@register.filter
def markdown(description: str) -> str:
    html = descriptions.as_html(description)
    return description if html is None else mark_safe(html)


@register.filter
def with_code(text: str) -> str:
    """A sentence that is also shown in a terminal, with what it has in backticks set as code."""
    return mark_safe(re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text)))


@register.filter
def first_words(description: str) -> str:
    return Truncator(descriptions.first_paragraph(description)).chars(120)


@register.filter
def percent(share: float) -> str:
    return f"{share:.0%}"


@register.filter
def interval(estimate: Estimate) -> str:
    return "fixed" if estimate.is_fixed else f"{estimate.low:.0f} to {estimate.high:.0f}"


@register.filter
def shade(share: float) -> int:
    """A share as one of the style sheet's five shades, from 0 to 4."""
    return min(int(share * 5), 4)


@register.filter
def moment(when: datetime) -> str:
    """A `<time>` in UTC, which the page's script restates in the reader's own time zone."""
    utc = when.astimezone(UTC)
    iso = utc.isoformat(timespec="seconds")
    return format_html('<time datetime="{}">{} UTC</time>', iso, f"{utc:%Y-%m-%d %H:%M}")


@register.filter
def day(tournament: Tournament, form: str = "j M Y") -> str:
    """The date of its start, in its own time zone."""
    return dateformat.format(tournament.starts_at.astimezone(ZoneInfo(tournament.time_zone)), form)


@register.filter
def duration(seconds: float) -> str:
    for unit, length in (("days", 86400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 1.5 * length:
            return f"about {seconds / length:,.0f} {unit}"
    return "about a minute" if seconds > 30 else "under a minute"


@register.filter
def option_text(game: Game, values: options.Options | None = None) -> str:
    """A game's rule options in words: its defaults, unless values are given."""
    return options.describe(game.options, game.resolve_options(values or {}))


@register.inclusion_tag("common/_pager.html", takes_context=True)
def pager(context: Any, page: Page[Any], parameter: str = "page") -> dict[str, object]:
    def link(number: int) -> str:
        return querystring(context, None, **{parameter: number})

    return {
        "page": page,
        "previous": page.has_previous() and link(page.number - 1),
        "next": page.has_next() and link(page.number + 1),
    }


@register.inclusion_tag("ratings/_table.html", takes_context=True)
def ratings_table(
    context: Any, rows: Sequence[Rating], leaderboard: bool = False
) -> dict[str, object]:
    rows = list(rows)
    return {
        "rows": interval_bars(rows),
        "real_names": context.get("real_names", {}),
        "leaderboard": leaderboard,
        "any_provisional": any(row.provisional for row in rows),
        "any_close": any(row.close_to_next for row in rows),
        "any_apart": any(row.group for row in rows),
    }
