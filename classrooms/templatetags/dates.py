"""`{{ day|written:"weekday" }}`. Django's own `date` filter knows too few countries."""

from django import template

from classrooms.languages import write_date

register = template.Library()
register.filter("written", write_date)
