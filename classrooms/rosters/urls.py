from django.urls import path

from classrooms.rosters import views

urlpatterns = [
    path("import/", views.import_page, name="roster-import"),
]
