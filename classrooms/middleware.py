from collections.abc import Callable

from django.http import HttpResponseBase
from django.utils import timezone, translation

from classrooms.visitors import VisitorRequest, identify


class VisitorMiddleware:
    """Sets `request.visitor`, and answers in their language and their school's time zone.

    A stranger gets the language that their browser asks for.
    """

    def __init__(self, get_response: Callable[[VisitorRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: VisitorRequest) -> HttpResponseBase:
        request.visitor = identify(request)
        school = request.visitor.school
        language = request.visitor.language or translation.get_language_from_request(request)
        translation.activate(language)
        with timezone.override(school.zone if school else None):
            response = self.get_response(request)
        # Back must ask the server again: the question may be over, or the tablet handed on.
        response["Cache-Control"] = "no-cache, no-store, must-revalidate, private"
        return response
