from django.urls import path
from django.views.generic import TemplateView

_frame = TemplateView.as_view(template_name="base.html")

urlpatterns = [
    path("family/", _frame, name="guardian-home"),
    path("my-progress/", _frame, name="my-progress"),
    path("classes/<int:classroom_id>/progress/", _frame, name="class-progress"),
    path("pupils/<int:pupil_id>/progress/", _frame, name="pupil-progress"),
    path("school/progress/", _frame, name="school-progress"),
]
