"""Listing, showing, creating and changing courses."""

from django.contrib.auth.decorators import login_required
from django.db.models import Count, F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from arena.models import Course
from arena.services.contests import permissions
from arena.services.courses import life_cycle
from arena.web.common.actions import form_page, person, refusals_on, sent
from arena.web.common.lists import PAGE_SIZE, current_or_archived, page_of, searched
from arena.web.contests.organiser_pages import creation_page
from arena.web.courses.agenda import agenda_context
from arena.web.courses.finding import managed, visible
from arena.web.courses.forms import CourseForm


@login_required
def index(request: HttpRequest) -> HttpResponse:
    listed, context = current_or_archived(request, Course.objects.visible_to(request.user))
    counted = listed.annotate(contest_count=Count("contests")).order_by("-pk")
    return render(request, "courses/list.html", context | searched(request, counted, ["name"]))


@login_required
@never_cache
def detail(request: HttpRequest, pk: int) -> HttpResponse:
    course = visible(request, pk)
    is_staff = course.is_staffed_by(request.user)
    context = {
        "course": course,
        "is_manager": course.is_managed_by(request.user),
        "is_staff": is_staff,
        **(_contests(request, course) if is_staff else agenda_context(request, course, PAGE_SIZE)),
    }
    return render(request, "courses/detail.html", context)


def _contests(request: HttpRequest, course: Course) -> dict[str, object]:
    counted = course.contests.annotate(
        entrant_count=Count("entrants"), entry_count=Count("entrants__bot")
    )
    archived_last = F("archived_at").asc(nulls_first=True)
    return {"contests": page_of(request, counted.order_by(archived_last, "deadline", "pk"))}


@login_required
def new(request: HttpRequest) -> HttpResponse:
    permissions.require_organiser(person(request), "a course")
    form = CourseForm(**sent(request))
    if form.is_valid():
        with refusals_on(form):
            return redirect(life_cycle.create(user=person(request), draft=form.draft()))
    return form_page(request, form, "Create a course", "Create")


@login_required
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    course = managed(request, pk)
    form = CourseForm(initial=dict(vars(life_cycle.as_draft(course))), **sent(request))
    if form.is_valid():
        with refusals_on(form):
            life_cycle.change(user=person(request), course=course, draft=form.draft())
            return redirect(course)
    return form_page(request, form, f"Change {course}", "Save")


@login_required
def new_contest(request: HttpRequest, pk: int) -> HttpResponse:
    return creation_page(request, managed(request, pk))
