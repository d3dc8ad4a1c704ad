from collections.abc import Callable

from django.http import HttpResponseBase
from django.utils import timezone, translation
from django.utils.cache import add_never_cache_headers

from classrooms.visitors import VisitorRequest, identify


class VisitorMiddleware:
    """Sets `request.visitor`, and answers in their language and their school's time zone."""

    def __init__(self, get_response: Callable[[VisitorRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: VisitorRequest) -> HttpResponseBase:
        request.visitor = identify(request)
        school = request.visitor.school
        if language := request.visitor.language:
            translation.activate(language)
        with timezone.override(school.zone if school else None):
            response = self.get_response(request)
        # Back must ask the server again: the question may be over, or the tablet handed on.
        add_never_cache_headers(response)
        return response
