"""One click to be somebody at the simulated school. Outside the demo these pages do not exist."""

from typing import TypeVar

from django.conf import settings
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from classrooms import visitors
from classrooms.models import School

Person = TypeVar("Person", bound=Model)


@require_safe
def as_teacher(request: HttpRequest) -> HttpResponse:
    visitors.sign_in_staff(request, _first_or_404(_school().staff.filter(is_active=True)))
    return redirect("front")


@require_safe
def as_pupil(request: HttpRequest) -> HttpResponse:
    visitors.sign_in_pupil(request, _first_or_404(_school().pupils.all()))
    return redirect("pupil-home")


@require_safe
def as_parent(request: HttpRequest) -> HttpResponse:
    visitors.sign_in_guardian(request, _first_or_404(_school().guardians.all()))
    return redirect("guardian-home")


def _school() -> School:
    if not settings.DEMO:
        raise Http404
    return get_object_or_404(School, is_simulated=True)


def _first_or_404(people: QuerySet[Person]) -> Person:
    """The demo makes first the people whom visitors try."""
    if person := people.order_by("pk").first():
        return person
    raise Http404
