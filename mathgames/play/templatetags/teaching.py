"""`{% way_picture question answer %}`: a way to the right answer, drawn and in words."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from django import template
from django.utils.translation import gettext as _

from mathgames.maths import pictures
from mathgames.maths.questions import Kind, Question
from mathgames.maths.teaching import way
from mathgames.maths.ways import Columns, Groups, NumberLine
from mathgames.play.wording import Wording

register = template.Library()


@register.inclusion_tag("play/teaching/way.html", takes_context=True)
def way_picture(
    context: template.Context, question: Question, answer: Sequence[int] = ()
) -> dict[str, Any]:
    wording: Wording = context["wording"]
    method = way(question, tuple(answer or ()))

    def in_full(value: int) -> str:
        return wording.amount(value, question.decimals)

    def briefly(value: int) -> str:
        """With no currency sign: a phone has no room for it, and the words beneath have it."""
        return re.sub(r"^\D+|\D+$", "", in_full(value))

    match method.working:
        case NumberLine() as line:
            counts_up = question.kind == Kind.CHANGE and line.stops[-1] == question.numbers[0]
            picture = pictures.draw_line(line, briefly, jumps_are_answer=counts_up)
            description = _describe_line(line, in_full)
        case Groups() as groups:
            picture = pictures.draw_groups(groups, briefly, wording.times)
            description = _describe_groups(groups, in_full)
        case Columns() as columns:
            picture = pictures.draw_columns(columns, (_("hundreds"), _("tens"), _("ones")))
            description = _describe_columns(columns)
    words = [wording.say(phrase) for phrase in method.words]
    return {"picture": picture, "description": description, "words": words}


def _describe_line(line: NumberLine, write: pictures.Write) -> str:
    sentences = [_("A number line that starts at %(start)s.") % {"start": write(line.start)}]
    for start, stop in pairwise(line.stops):
        if stop >= start:
            text = _("Jump on %(jump)s to %(stop)s.")
        else:
            text = _("Jump back %(jump)s to %(stop)s.")
        sentences.append(text % {"jump": write(abs(stop - start)), "stop": write(stop)})
    return " ".join(sentences)


def _describe_groups(groups: Groups, write: pictures.Write) -> str:
    text = _("%(count)s times %(each)s is %(total)s.")
    return " ".join(
        text % {"count": row.count, "each": write(row.each), "total": write(row.total)}
        for row in groups.rows
    )


def _describe_columns(columns: Columns) -> str:
    text = _("In hundreds, tens and ones, from the highest: %(numbers)s.")
    return text % {"numbers": ", ".join(map(str, columns.numbers))}
