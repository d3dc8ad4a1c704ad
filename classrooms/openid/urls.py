from django.urls import path

from classrooms.openid import views

urlpatterns = [
    path("", views.start, name="openid-start"),
    path("finish/", views.finish, name="openid-finish"),
]
