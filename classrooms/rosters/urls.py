from django.urls import path

from classrooms.rosters import views

urlpatterns = [
    path("import/", views.import_page, name="roster-import"),
    path("cards/", views.choose_cards, name="roster-cards"),
    path("<int:classroom_id>/export/", views.export, name="roster-export"),
]
