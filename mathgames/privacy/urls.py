from django.urls import path

from mathgames.privacy import views

urlpatterns = [
    path("privacy/", views.for_children, name="privacy"),
    path("privacy/data-held/", views.data_held, name="data-held"),
    path("school/data/", views.school_data, name="school-data"),
    path("school/audit-log/", views.audit_log, name="audit-log"),
    path("school/export/", views.export, name="school-data-export"),
    path("school/erase/", views.erase, name="school-erase"),
    path("classes/<int:classroom_id>/export/", views.export, name="class-data-export"),
    path("classes/<int:classroom_id>/erase/", views.erase, name="class-erase"),
    path("pupils/<int:pupil_id>/export/", views.export, name="pupil-data-export"),
    path("pupils/<int:pupil_id>/erase/", views.erase, name="pupil-erase"),
]
