import datetime
from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from classrooms.forms.fields import NameField
from classrooms.models import Pupil, School
from classrooms.names import by_name
from mathgames.maths.skills import SKILLS
from mathgames.reports.models import Subscription, TermPage
from mathgames.reports.periods import Period, covering

LONGEST_COMMENT = 1000
_YEAR = datetime.timedelta(days=366)
_VOID = "void"


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")


class DaysForm(forms.Form):
    """A run of up to a year, within a few years of today."""

    first_day = DayField(label=_("First day"))
    last_day = DayField(label=_("Last day"))

    def __init__(self, data: QueryDict | None, school: School, **options: Any) -> None:
        super().__init__(data, **options)
        self.school = school

    def clean(self) -> None:
        first, last = self.cleaned_data.get("first_day"), self.cleaned_data.get("last_day")
        if not first or not last:
            return
        if abs(first - self.school.today()) > 5 * _YEAR:
            self.add_error("first_day", _("Choose a day within five years of today."))
        elif last < first:
            self.add_error("last_day", _("The last day cannot be before the first."))
        elif last - first > _YEAR:
            self.add_error("last_day", _("Choose a last day within a year of the first."))


class TermForm(DaysForm):
    title = NameField(label=_("Title"), max_length=60, help_text=_("Such as “Autumn term”."))
    field_order = ["title"]

    @property
    def period(self) -> Period:
        """It ends no later than this week, or a child would seem to have stopped practising."""
        first, today = self.cleaned_data["first_day"], self.school.today()
        return covering(self.school, first, min(self.cleaned_data["last_day"], today))

    def clean(self) -> None:
        if self.cleaned_data.get("first_day", datetime.date.min) > self.school.today():
            self.add_error("first_day", _("This term has not begun yet."))
        super().clean()


class CommentsForm(forms.Form):
    def __init__(
        self, data: QueryDict | None, pupils: Iterable[Pupil], pages: Iterable[TermPage]
    ) -> None:
        super().__init__(data, initial={str(page.pupil_id): page.comment for page in pages})
        for pupil in by_name(pupils):
            self.fields[str(pupil.pk)] = forms.CharField(
                label=pupil.full_name,
                required=False,
                max_length=LONGEST_COMMENT,
                show_hidden_initial=True,
                widget=forms.Textarea({"rows": 3}),
            )

    @property
    def comments(self) -> dict[int, str]:
        """Only those changed on this page, since a co-teacher may be writing the others."""
        return {int(pk): self.cleaned_data[pk] for pk in self.changed_data}


class FrequencyForm(forms.Form):
    frequency = forms.ChoiceField(
        label=_("A report by e-mail"), choices=Subscription.Frequency, widget=forms.RadioSelect
    )


class ExpectedSkillsForm(forms.Form):
    skills = forms.MultipleChoiceField(
        label=_("Skills expected this year"),
        help_text=_("Parents see these marked in every report. With none ticked, nothing shows."),
        required=False,
        choices=[(key, _(skill.name)) for key, skill in SKILLS.items()],
        widget=forms.CheckboxSelectMultiple,
    )


class CorrectionForm(forms.Form):
    def __init__(self, data: QueryDict | None, classmates: Iterable[Pupil]) -> None:
        super().__init__(data)
        self._classmates = {str(pupil.pk): pupil for pupil in by_name(classmates)}
        choices = [("", _("Choose…")), (_VOID, _("Nobody: void the game"))]
        self.fields["player"] = forms.ChoiceField(
            label=_("Who really played?"), choices=[*choices, *self._classmates.items()]
        )

    @property
    def player(self) -> Pupil | None:
        return self._classmates.get(self.cleaned_data["player"])
