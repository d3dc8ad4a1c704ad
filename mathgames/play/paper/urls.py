from django.urls import path

from mathgames.play.paper import views

urlpatterns = [
    path("worksheets/", views.class_worksheets, name="class-worksheets"),
    path("certificates/", views.class_certificates, name="class-certificates"),
]
