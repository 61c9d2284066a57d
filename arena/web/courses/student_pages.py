"""A course's students, as its staff see and change them, and the page of its invitation."""

from collections import Counter

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from arena.models import Course, Enrolment
from arena.services.accounts import links
from arena.services.contests.rosters import importing
from arena.services.courses import students
from arena.site_address import site_address
from arena.web.common.actions import attempt, form_page, person, refusals_on, sent, show_secret
from arena.web.common.lists import searched
from arena.web.contests import entrant_pages, roster_preview
from arena.web.contests.forms import RosterForm
from arena.web.courses.finding import managed, staffed


class EnrolForm(forms.Form):
    name = forms.CharField(
        label="Your full name",
        max_length=students.NAME_LENGTH,
        required=False,
        help_text="So that the course's staff know whose grades are yours.",
    )


class SectionForm(forms.Form):
    section = forms.CharField(
        max_length=students.SECTION_LENGTH,
        required=False,
        help_text="A later roster that has sections replaces this.",
    )


@login_required
@never_cache
def index(request: HttpRequest, pk: int) -> HttpResponse:
    user, course = person(request), staffed(request, pk)
    form = RosterForm(**sent(request))
    if form.is_valid():
        with refusals_on(form):
            importing.keep_upload(user=user, place=course, **form.cleaned_data)
            return redirect("course-roster", pk)
    listed = students.listed(user=user, course=course)
    counts = Counter(listed.values_list("status", flat=True))  # type: ignore[misc]
    filters = {"status": students.Status.choices}
    if sections := course.sections():
        filters = {"section": [(name, name) for name in sections], **filters}
    context = {
        "course": course,
        "form": form,
        "has_sections": bool(sections),
        "counts": [(each.label, counts[each]) for each in students.Status if counts[each]],
        **searched(request, listed, ["name", "address", "user__username"], **filters),
    }
    if course.is_managed_by(user) and not course.archived_at:
        invitation = site_address(request) + students.invitation_path(course)
        context |= {"can_change": True, "invitation": invitation}
    return render(request, "courses/students.html", context)


@login_required
@never_cache
def roster(request: HttpRequest, pk: int) -> HttpResponse:
    back = reverse("course-students", args=[pk])
    return roster_preview.preview_page(request, managed(request, pk), back)


@login_required
def accept_invitation(request: HttpRequest, invitation: str) -> HttpResponse:
    """The page of an invitation to a course, or else of one to a contest."""
    course = Course.objects.by_invitation(invitation)
    if course is None:
        return entrant_pages.accept_invitation(request, invitation)
    user = person(request)
    is_student = course.enrolments.current().filter(user=user).exists()
    if is_student or course.staff.filter(user=user).exists():
        return redirect(course)
    form = EnrolForm(**sent(request))
    if form.is_valid():
        with refusals_on(form):
            students.accept_invitation(user=user, course=course, **form.cleaned_data)
            return redirect(course)
    intro = (
        "The course's staff can read and export the source of the entries that you upload. If "
        "your teacher sent you a sign-in link, use that instead: it opens your account here."
    )
    return form_page(request, form, f"Join {course}", "Join", intro=intro)


@login_required
@require_POST
def replace_invitation(request: HttpRequest, pk: int) -> HttpResponse:
    with attempt(request, "The old invitation no longer works."):
        students.replace_invitation(user=person(request), course=managed(request, pk))
    return redirect("course-students", pk)


@login_required
def section(request: HttpRequest, pk: int, student: int) -> HttpResponse:
    found = _student(request, pk, student)
    form = SectionForm(initial={"section": found.section}, **sent(request))
    if form.is_valid():
        with refusals_on(form):
            students.set_section(user=person(request), student=found, **form.cleaned_data)
            return redirect("course-students", pk)
    return form_page(request, form, f"The section of {found}", "Save")


@login_required
@require_POST
def leave(request: HttpRequest, pk: int, student: int) -> HttpResponse:
    found = _student(request, pk, student)
    with attempt(request, f"{found} no longer has access. Their entries and grades stay."):
        students.mark_as_left(user=person(request), student=found)
    return redirect("course-students", pk)


@login_required
@require_POST
def bring_back(request: HttpRequest, pk: int, student: int) -> HttpResponse:
    found = _student(request, pk, student)
    with attempt(request, f"{found} is a student again."):
        students.bring_back(user=person(request), student=found)
    return redirect("course-students", pk)


@login_required
@require_POST
def remove(request: HttpRequest, pk: int, student: int) -> HttpResponse:
    found = _student(request, pk, student)
    with attempt(request, f"{found} has been removed from the course."):
        students.remove(user=person(request), student=found)
    return redirect("course-students", pk)


@login_required
@require_POST
def reissue_link(request: HttpRequest, pk: int, student: int) -> HttpResponse:
    found = _student(request, pk, student)
    with attempt(request, "Any earlier link no longer works."):
        path = students.reissue_link(user=person(request), student=found)
        advice = f"Send this to {found}. It works once, within {links.LIFETIME.days} days."
        show_secret(request, advice, site_address(request) + path)
    return redirect("course-students", pk)


def _student(request: HttpRequest, pk: int, student: int) -> Enrolment:
    return get_object_or_404(managed(request, pk).enrolments, pk=student)
