"""The forms on courses' pages."""

from typing import Any

from django import forms

from arena.models import Contest, Course, Staff, User
from arena.services.courses import life_cycle, next_term, staff
from arena.web.common.fields import DescriptionField, WallTimeField, ZonedForm


class CourseForm(ZonedForm):
    name = forms.CharField(max_length=100, help_text="With its term, as in CS 188, Autumn 2031.")
    description = DescriptionField()
    field_order = ["name", "time_zone"]

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.fields["time_zone"].required = True
        self.fields["time_zone"].help_text = "Each new contest's deadline starts out in this zone."

    def draft(self) -> life_cycle.Draft:
        return life_cycle.Draft(**self.cleaned_data)


class RoleForm(forms.Form):
    role = forms.ChoiceField(choices=Staff.Role.choices, initial=Staff.Role.ASSISTANT)


class StaffInvitationForm(RoleForm):
    note = forms.CharField(
        label="Who it is for",
        max_length=staff.NOTE_LENGTH,
        required=False,
        help_text="Only to tell your invitations apart.",
    )


class CourseCopyForm(forms.Form):
    name = forms.CharField(label="The copy's name", max_length=100)
    first_deadline = forms.DateField(
        label="Day of the first deadline", widget=forms.DateInput({"type": "date"})
    )

    def __init__(self, course: Course, **arguments: Any) -> None:
        super().__init__(initial={"name": course.name}, **arguments)
        if first := course.contests.order_by("deadline", "pk").first():
            self.fields["first_deadline"].help_text = (
                f"Here it is {next_term.local_deadline(first):%A %Y-%m-%d}. Every deadline moves "
                "by as many days, and keeps its time of day."
            )
        else:
            del self.fields["first_deadline"]


class ContestCopyForm(ZonedForm):
    name = forms.CharField(label="The copy's name", max_length=100)
    course = forms.ModelChoiceField(Course.objects.none(), label="Into", empty_label="No course")
    deadline = WallTimeField()
    field_order = ["name", "course", "deadline"]

    def __init__(self, user: User, contest: Contest, **arguments: Any) -> None:
        initial = {"name": contest.name, "course": contest.course_id}
        super().__init__(initial=initial | {"time_zone": contest.time_zone}, **arguments)
        into: Any = self.fields["course"]
        into.queryset = Course.objects.managed_by(user).filter(archived_at=None)
        if user.can_organise:
            into.required = False
        else:
            into.empty_label = None


class DeletionForm(forms.Form):
    name = forms.CharField(
        label="To confirm, type its name", widget=forms.TextInput({"autocomplete": "off"})
    )
