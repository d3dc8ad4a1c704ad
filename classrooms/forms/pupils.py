"""One pupil, and their guardians."""

from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from classrooms.forms.fields import AddressField, NameField, RowsField, language_field, offer
from classrooms.models import Classroom, Guardian, Pupil


class PupilForm(forms.ModelForm):  # type: ignore[type-arg]
    """Their name and their needs."""

    language = language_field()

    class Meta:
        model = Pupil
        fields = [
            *("first_name", "last_name", "extra_time", "timer"),
            *("larger_text", "read_aloud", "language"),
        ]
        field_classes = {"first_name": NameField, "last_name": NameField}


class MoveForm(forms.Form):
    to: "forms.ModelChoiceField[Classroom]" = forms.ModelChoiceField(None, label=_("New class"))
    leaving = RowsField(
        None,
        label=pgettext_lazy("a pupil leaves these classes", "Leaves"),
        help_text=_("A pupil can be in several classes."),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, own: QuerySet[Classroom], pupil: Pupil, data: QueryDict | None) -> None:
        """A teacher may hand a pupil to any class, but take them only from their own."""
        present = own.filter(pupils=pupil, archived_at=None)
        super().__init__(data, initial={"leaving": present})
        others = pupil.school.classrooms.filter(archived_at=None).exclude(pupils=pupil)
        offer(self.fields["to"], others)
        offer(self.fields["leaving"], present)
        if not present:
            del self.fields["leaving"]


class RecordField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Any) -> str:
        classes = ", ".join(classroom.name for classroom in obj.classrooms.all())
        return f"{obj.full_name} ({classes})" if classes else str(obj.full_name)


class MergeForm(forms.Form):
    dropped = RecordField(None, label=_("The other record of this child"))
    is_sure = forms.BooleanField(label=_("These are the same child. I know this cannot be undone."))

    def __init__(self, others: QuerySet[Pupil], *args: Any) -> None:
        super().__init__(*args)
        offer(self.fields["dropped"], others.prefetch_related("classrooms"))


class InviteForm(forms.Form):
    email = AddressField(label=_("A parent’s e-mail address"))


class GuardianLanguageForm(forms.ModelForm):  # type: ignore[type-arg]
    language = language_field()

    class Meta:
        model = Guardian
        fields = ["language"]
