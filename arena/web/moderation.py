"""The pages on which an administrator finds, renames and hides what is abusive."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from arena.models import Renaming
from arena.services.common.refusals import RefusalError
from arena.services.moderation import finding, renaming
from arena.web.common.actions import form_page, person, refusals_on, sent
from arena.web.common.lists import Search, page_of

Kind = Renaming.Kind


class RenamingForm(forms.Form):
    text = forms.CharField(
        label="New text",
        required=False,
        help_text="Leave it empty to hide it. A name then becomes a neutral one.",
    )
    reason = forms.CharField(
        required=False, max_length=renaming.REASON_LENGTH, help_text="Its owner is shown this."
    )


@login_required
def index(request: HttpRequest) -> HttpResponse:
    user, search = person(request), Search(request, kind=Kind.choices)
    kind = request.GET.get("kind", "")
    found = finding.search(user=user, words=search.words, kind=kind if kind in Kind.values else "")
    page = page_of(request, found, size=20)
    context = {
        **search.context(page),
        "rows": [row | {"label": Kind(row["kind_of"]).label} for row in page],
        "renamings": page_of(request, finding.history(user=user), "history", 10),
    }
    return render(request, "moderation/index.html", context)


@login_required
def rename(request: HttpRequest, kind: str, pk: int) -> HttpResponse:
    user, form = person(request), RenamingForm(**sent(request))
    try:
        row = finding.row_of(user=user, kind=kind, target=pk)
    except RefusalError:
        raise Http404 from None
    field = finding.PLACES[Kind(kind)].field
    if field == "description":
        form.fields["text"].widget = forms.Textarea({"rows": 6})
    if form.is_valid():
        with refusals_on(form):
            done = renaming.rename(user=user, kind=kind, target=pk, **form.cleaned_data)
            is_name = field != "description"
            now = f'It is now "{done.new}".' if is_name else "The description is replaced."
            messages.success(request, f"{now} Its owner is told on their next visit.")
            return redirect("moderation")
    title = f"Rename or hide this {Kind(kind).label.lower()}"
    context = {"current": getattr(row, field), "kind": kind, "target": pk}
    return form_page(request, form, title, "Replace it", "moderation/rename.html", **context)
