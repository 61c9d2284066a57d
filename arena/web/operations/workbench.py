"""How to work on a bot on one's own machine, and what this arena gives a bot."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render

from arena.services.common.downloads import attachment
from arena.services.operations import workbench
from arena.site_address import site_address
from arena.web.common.errors import error_response


def page(request: HttpRequest) -> HttpResponse:
    context = {"address": site_address(request), "wheel": workbench.wheel_name()}
    return render(request, "operations/workbench.html", context | workbench.about())


def wheel(request: HttpRequest, name: str) -> HttpResponseBase:
    if name != workbench.wheel_name():
        advice = (
            "This arena's workbench or its games have changed. /workbench/ has the new address."
        )
        return error_response(request, 404, advice)
    return attachment(workbench.wheel())
