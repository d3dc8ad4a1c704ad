from django.urls import path

from classrooms.views import front

urlpatterns = [
    path("", front.front, name="front"),
    path("sign-out/", front.sign_out, name="sign-out"),
]
