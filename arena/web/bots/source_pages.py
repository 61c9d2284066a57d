"""Reading a version's files, and what changed between two versions."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache

from arena.models import Bot
from arena.services.bots import sharing
from arena.services.versions import changes, reading

_MENU_LENGTH = 200  # of the newest versions. The address can name any other


class PairForm(forms.Form):
    old = forms.IntegerField(required=False, min_value=1, max_value=10**9)
    new = forms.IntegerField(required=False, min_value=1, max_value=10**9)


@never_cache
def source(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    bot = get_object_or_404(Bot.objects.visible_to(request.user), pk=pk)
    sources = reading.sources_of(request.user, bot)
    found = get_object_or_404(sources.select_related("version__bot"), version__number=number)
    bundle = found.bundle
    files = reading.files_of(bundle)
    if (file := files.get(request.GET.get("file", bundle.entry))) is None:
        raise Http404
    context = {
        "version": found.version,
        "files": files.values(),
        "file": file,
        "lines": [mark_safe(line) for line in reading.as_html(file)],
        "has_earlier": sources.filter(version__number__lt=number).exists(),
        "is_open_source": number in sharing.open_versions(bot),
    }
    return render(request, "bots/source.html", context)


@never_cache
def what_changed(request: HttpRequest, pk: int) -> HttpResponse:
    bot = get_object_or_404(Bot.objects.visible_to(request.user), pk=pk)
    form = PairForm(request.GET)
    found = form.is_valid() and changes.between(request.user, bot, **form.cleaned_data)
    if not found:
        raise Http404
    readable = reading.sources_of(request.user, bot).order_by("-version__number")
    newest = readable.values_list("version__number", flat=True)[:_MENU_LENGTH]
    numbers = sorted({*newest, found.old, found.new}, reverse=True)
    return render(request, "bots/changes.html", {"bot": bot, "changes": found, "numbers": numbers})
