import textwrap

from django import template

from classrooms.models import Pupil

register = template.Library()


def hamster_layers(pupil: Pupil | None, mood: str = "calm") -> list[str]:
    """The pictures that make up a dressed hamster. Without a pupil, it is a computer player."""
    colour, outfits = (pupil.hamster, pupil.outfits) if pupil else ("robot", [])
    return [f"art/hamsters/{colour}-{mood}.svg", *(f"art/outfits/{key}.svg" for key in outfits)]


@register.inclusion_tag("parts/hamster.html")
def hamster(pupil: Pupil | None, mood: str = "calm", size: str = "") -> dict[str, object]:
    """Moods are calm, happy and thinking. Sizes are medium and large."""
    return {"layers": hamster_layers(pupil, mood), "size": size}


@register.filter
def grouped(code: str) -> str:
    return "-".join(textwrap.wrap(code, 4))
