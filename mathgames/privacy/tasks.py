"""A task does one round and queues the next, so that mail and reports get their turn."""

from celery import shared_task

from classrooms.models import School
from mathgames.mail import outbox
from mathgames.privacy import retention


@shared_task
def enforce_retention() -> None:
    for school_id in School.objects.values_list("pk", flat=True):
        clear_school.delay(school_id)
    clear_leftovers.delay()


@shared_task
def clear_school(school_id: int) -> None:
    school = School.objects.filter(pk=school_id).first()
    if school and retention.clear_school(school):
        clear_school.delay(school_id)


@shared_task
def clear_leftovers() -> None:
    if retention.clear_leftovers():
        clear_leftovers.delay()
    else:
        outbox.remove_forgotten()
