from collections.abc import Callable
from functools import cache
from typing import Any

from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.middleware import SessionMiddleware
from django.db import connection, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseForbidden
from django.template import Context, Template
from django.views.decorators.csrf import csrf_protect

from benchmarks.load.floor import FLOOR
from benchmarks.load.floor.models import Entry, Tally


@cache
def _template() -> Template:
    return Template("<p>{{ name }} gave {{ value }}, and has answered {{ tally.count }}.</p>")


@csrf_protect
def floor(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return HttpResponseForbidden()
    value = request.POST["value"]
    with transaction.atomic():
        tally = Tally.objects.select_for_update().get(pk=request.POST["tally"])
        Entry.objects.create(tally=tally, text="move")
        Entry.objects.create(tally=tally, text=value)
        tally.count += 1
        tally.save()
    context = Context({"name": request.user, "value": value, "tally": tally})
    return HttpResponse(_template().render(context))


def way_in(product: Callable[[HttpRequest], Any]) -> Callable[[HttpRequest], Any]:
    """Middleware. The floor passes through Django's own alone, and none of the product's."""
    stock = SessionMiddleware(AuthenticationMiddleware(floor))
    stock.SessionStore = SessionStore  # the settings name the product's own

    def respond(request: HttpRequest) -> Any:
        chosen: Any = stock if request.path == FLOOR else product
        if "count_queries" not in request.COOKIES:
            return chosen(request)
        queries = []

        def count(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
            queries.append(sql)
            return execute(sql, *arguments)

        with connection.execute_wrapper(count):
            response = chosen(request)
        response["X-Queries"] = len(queries)
        return response

    return respond
