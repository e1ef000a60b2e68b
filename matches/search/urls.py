from django.urls import path

from . import views

urlpatterns = [
    path("api/v1/search/", views.SearchApi.as_view(), name="api-search"),
    path("search/", views.SearchPage.as_view(), name="search"),
]
