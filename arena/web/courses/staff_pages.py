"""A course's staff: listing, inviting, changing and removing them."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from arena.models import Course, StaffInvitation
from arena.services.accounts import links
from arena.services.courses import staff
from arena.site_address import site_address
from arena.web.common.actions import attempt, form_page, person, refusals_on, sent, show_secret
from arena.web.common.errors import error_response
from arena.web.courses.finding import managed, staffed
from arena.web.courses.forms import RoleForm, StaffInvitationForm

# The staff of an archived course can still change, so that rights can be ended or handed on.


@login_required
@never_cache
def index(request: HttpRequest, pk: int) -> HttpResponse:
    course, form = staffed(request, pk, if_archived=True), StaffInvitationForm(**sent(request))
    if form.is_valid():
        with refusals_on(form):
            _, path = staff.invite(user=person(request), course=course, **form.cleaned_data)
            advice = f"Send this to one person. It works once, within {links.LIFETIME.days} days."
            show_secret(request, advice, site_address(request) + path)
            return redirect("course-staff", pk)
    context = {
        "course": course,
        "is_manager": course.is_managed_by(request.user),
        "staff": course.staff.select_related("user"),
        "invitations": course.staff_invitations.open(),
        "form": form,
    }
    return render(request, "courses/staff.html", context)


@login_required
def change_role(request: HttpRequest, pk: int, member: int) -> HttpResponse:
    found = get_object_or_404(managed(request, pk, if_archived=True).staff, pk=member)
    form = RoleForm(initial={"role": found.role}, **sent(request))
    if form.is_valid():
        with refusals_on(form):
            staff.change_role(user=person(request), member=found, **form.cleaned_data)
            return redirect("course-staff", pk)
    intro = "A teacher can change and delete everything in the course, and remove other teachers."
    return form_page(request, form, f"The role of {found.user}", "Save", intro=intro)


@login_required
@require_POST
def remove(request: HttpRequest, pk: int, member: int) -> HttpResponse:
    found = get_object_or_404(staffed(request, pk, if_archived=True).staff, pk=member)
    with attempt(request, f"{found.user} is no longer on the staff."):
        staff.remove(user=person(request), member=found)
    is_still_staff = Course.objects.staffed_by(request.user).filter(pk=pk).exists()
    return redirect("course-staff", pk) if is_still_staff else redirect("courses")


@login_required
@require_POST
def withdraw(request: HttpRequest, pk: int, invitation: int) -> HttpResponse:
    course = managed(request, pk, if_archived=True)
    found = get_object_or_404(course.staff_invitations, pk=invitation)
    with attempt(request, "That invitation no longer works."):
        staff.withdraw(user=person(request), invitation=found)
    return redirect("course-staff", pk)


@login_required
@never_cache
def accept(request: HttpRequest, token: str) -> HttpResponse:
    invitation = StaffInvitation.objects.by_link(token)
    if invitation is None:
        return error_response(request, 404, links.SPENT)
    form = forms.Form(**sent(request))
    if form.is_valid():
        with refusals_on(form):
            return redirect(staff.accept(user=person(request), invitation=invitation).course)
    intro = (
        f"{invitation.by.public_name} invites you to be its {invitation.role}. You will see "
        f"its students' names, entries and grades. You are signed in as {request.user}."
    )
    return form_page(request, form, f"Join the staff of {invitation.course}", "Accept", intro=intro)
