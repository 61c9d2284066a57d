"""The pages that copy, archive and delete a course or a contest."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from arena.models import Contest, Course
from arena.services.contests import permissions
from arena.services.courses import archiving, deletion, next_term
from arena.web.common.actions import attempt, form_page, person, refusals_on, sent
from arena.web.contests import organiser_pages
from arena.web.courses import finding
from arena.web.courses.forms import ContestCopyForm, CourseCopyForm, DeletionForm

Kind = type[Contest] | type[Course]


def _managed(request: HttpRequest, pk: int, kind: Kind) -> Contest | Course:
    find = finding.managed if kind is Course else organiser_pages.managed
    return find(request, pk, if_archived=True)


def _back_to(of: Contest | Course) -> HttpResponse:
    return redirect(of) if isinstance(of, Course) else redirect("contest-manage", of.pk)


@login_required
def copy_course(request: HttpRequest, pk: int) -> HttpResponse:
    course = finding.managed(request, pk, if_archived=True)
    permissions.require_organiser(person(request), "a course")
    form = CourseCopyForm(course, **sent(request))
    if form.is_valid():
        with refusals_on(form):
            copy = next_term.copy_course(user=person(request), course=course, **form.cleaned_data)
            messages.success(request, "Copied. Check the deadlines, and add students and staff.")
            return redirect(copy)
    intro = (
        "The copy has this course's contests, with their descriptions, settings and grading. It "
        "has no students, entries or practice rounds, and you are its only teacher."
    )
    return form_page(request, form, f"Copy {course}", "Copy", intro=intro)


@login_required
def copy_contest(request: HttpRequest, pk: int) -> HttpResponse:
    user, contest = person(request), organiser_pages.managed(request, pk, if_archived=True)
    form = ContestCopyForm(user, contest, **sent(request))
    if form.is_valid():
        with refusals_on(form):
            return _back_to(next_term.copy_contest(user=user, contest=contest, **form.cleaned_data))
    intro = (
        "The copy has this contest's description, settings and grading, and fresh deals. It has "
        "none of its entrants, entries or practice rounds."
    )
    return form_page(request, form, f"Copy {contest}", "Copy", intro=intro)


@login_required
@require_POST
def archive(request: HttpRequest, pk: int, kind: Kind) -> HttpResponse:
    of = _managed(request, pk, kind)
    with attempt(request, f"{of} is archived."):
        archiving.archive(user=person(request), of=of)
    return _back_to(of)


@login_required
@require_POST
def bring_back(request: HttpRequest, pk: int, kind: Kind) -> HttpResponse:
    of = _managed(request, pk, kind)
    with attempt(request, f"{of} is no longer archived."):
        archiving.bring_back(user=person(request), of=of)
    return _back_to(of)


@login_required
def delete(request: HttpRequest, pk: int, kind: Kind) -> HttpResponse:
    of, form = _managed(request, pk, kind), DeletionForm(**sent(request))
    if form.is_valid():
        with refusals_on(form):
            deletion.delete(user=person(request), of=of, **form.cleaned_data)
            messages.success(request, f"{of} has been deleted.")
            return redirect("courses" if isinstance(of, Course) else of.course or "contests")
    context = {"course" if kind is Course else "contest": of, "of": of}
    return form_page(request, form, f"Delete {of}?", "Delete it", "courses/delete.html", **context)
