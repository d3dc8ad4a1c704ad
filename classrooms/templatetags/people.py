import textwrap

from django import template
from django.utils.safestring import SafeString

from classrooms.models import Pupil
from classrooms.templatetags.parts import part

register = template.Library()


def hamster_layers(who: Pupil | str | None, mood: str = "calm") -> list[str]:
    """The pictures that make up a pupil's dressed hamster, a named robot, or the plain robot."""
    colour, outfits = (who.hamster, who.outfits) if isinstance(who, Pupil) else (who or "robot", [])
    return [f"art/hamsters/{colour}-{mood}.svg", *(f"art/outfits/{key}.svg" for key in outfits)]


@register.simple_tag
def hamster(who: Pupil | str | None, mood: str = "calm", size: str = "") -> SafeString:
    """Moods are calm, happy and thinking. Sizes are medium and large."""
    return part("parts/hamster.html", layers=tuple(hamster_layers(who, mood)), size=size)


@register.filter
def grouped(code: str) -> str:
    return "-".join(textwrap.wrap(code, 4))
