"""The forms on courses' pages."""

from django import forms

from arena.services.courses import life_cycle
from arena.web.common.fields import DescriptionField, ZonedForm


class CourseForm(ZonedForm):
    name = forms.CharField(max_length=100, help_text="With its term, as in CS 188, Autumn 2031.")
    description = DescriptionField()
    field_order = ["name", "time_zone"]

    def draft(self) -> life_cycle.Draft:
        return life_cycle.Draft(**self.cleaned_data)
