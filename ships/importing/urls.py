from django.urls import path

from ships.importing import views

urlpatterns = [
    path("", views.upload, name="imports"),
    path("<int:upload>/", views.show, name="import"),
    path("<int:upload>/progress/", views.progress, name="import-progress"),
    path("<int:upload>/rows/<int:number>/", views.row, name="import-row"),
    path("<int:upload>/discard/", views.discard, name="import-discard"),
]
