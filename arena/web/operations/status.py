"""What an operator's monitoring asks for, and the administrators' status page."""

from django.contrib.auth.decorators import login_required
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from prometheus_client import CONTENT_TYPE_LATEST

from arena.models import Heartbeat
from arena.services.jobs import heartbeats
from arena.services.operations import health, metrics
from arena.web.common.actions import person
from arena.web.common.lists import page_of


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """Says whether the site can serve. Missing workers are reported, but are no failure."""
    try:
        slots = heartbeats.live_slots()
    except DatabaseError:
        return JsonResponse({"status": "unavailable", "database": False}, status=503)
    parts = {"workers": slots["matches"], "scheduler": slots["scheduler"] > 0}
    return JsonResponse({"status": "ok", "database": True, **parts})


@never_cache
def prometheus(request: HttpRequest) -> HttpResponse:
    return HttpResponse(metrics.exposition(), content_type=CONTENT_TYPE_LATEST)


@never_cache
@login_required
def status(request: HttpRequest) -> HttpResponse:
    context = {
        "findings": health.status_for(person(request)),
        "workers": Heartbeat.objects.alive(),
        "queues": metrics.queues(),
        "failed": page_of(request, metrics.failed_matches().select_related("tournament")),
    }
    return render(request, "operations/status.html", context)
