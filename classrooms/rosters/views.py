from django.http import HttpResponse
from django.shortcuts import render

from classrooms.access import StaffRequest, staff_required


@staff_required
def import_page(request: StaffRequest) -> HttpResponse:
    return render(request, "base.html")
