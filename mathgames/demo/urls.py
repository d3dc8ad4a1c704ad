from django.urls import path

from mathgames.demo import views

urlpatterns = [
    path("teacher/", views.as_teacher, name="demo-teacher"),
    path("pupil/", views.as_pupil, name="demo-pupil"),
    path("parent/", views.as_parent, name="demo-parent"),
]
