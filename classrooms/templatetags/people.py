import textwrap

from django import template

from classrooms.models import Pupil

register = template.Library()


def hamster_layers(who: Pupil | str | None, mood: str = "calm") -> list[str]:
    """The pictures that make up a pupil's dressed hamster, a named robot, or the plain robot."""
    colour, outfits = (who.hamster, who.outfits) if isinstance(who, Pupil) else (who or "robot", [])
    return [f"art/hamsters/{colour}-{mood}.svg", *(f"art/outfits/{key}.svg" for key in outfits)]


@register.inclusion_tag("parts/hamster.html")
def hamster(who: Pupil | str | None, mood: str = "calm", size: str = "") -> dict[str, object]:
    """Moods are calm, happy and thinking. Sizes are medium and large."""
    return {"layers": hamster_layers(who, mood), "size": size}


@register.filter
def grouped(code: str) -> str:
    return "-".join(textwrap.wrap(code, 4))
