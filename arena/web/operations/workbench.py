"""How to work on a bot on one's own machine, and what this arena gives a bot."""

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render

from arena.services.common.downloads import attachment
from arena.services.operations import workbench
from arena.site_address import site_address


def page(request: HttpRequest) -> HttpResponse:
    context = {"address": site_address(request), "wheel": workbench.wheel_name()}
    return render(request, "operations/workbench.html", context | workbench.about())


def wheel(request: HttpRequest, name: str) -> HttpResponseBase:
    if name != workbench.wheel_name():
        raise Http404
    return attachment(workbench.wheel())
