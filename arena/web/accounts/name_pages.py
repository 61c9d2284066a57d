"""Changing one's pseudonym, and acknowledging an administrator's renamings."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from arena.services.accounts import pseudonyms, removed_names
from arena.web.common.actions import form_page, person, refusals_on, sent


class PseudonymForm(forms.Form):
    pseudonym = forms.CharField(help_text=pseudonyms.RULE)


@login_required
def change_pseudonym(request: HttpRequest) -> HttpResponse:
    user = person(request)
    form = PseudonymForm(initial={"pseudonym": user.pseudonym}, **sent(request))
    if form.is_valid():
        with refusals_on(form):
            changed = pseudonyms.change(user=user, **form.cleaned_data)
            messages.success(request, f"Your pseudonym is {changed.pseudonym}.")
            return redirect("account")
    intro = (
        "Others see this instead of your name, on past results too. Choose one that does not tell "
        "who you are, unless you want them to know."
    )
    return form_page(request, form, "Your pseudonym", "Save", intro=intro)


@login_required
@require_POST
def renamings_seen(request: HttpRequest) -> HttpResponse:
    removed_names.mark_seen(person(request))
    return redirect("account")
