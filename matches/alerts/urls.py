from django.urls import path

from .views import events, subscriptions

urlpatterns = [
    path("api/v1/events/", events.EventsApi.as_view(), name="api-events"),
    path("site/alerts/", subscriptions.AlertsPage.as_view(), name="alerts"),
    path("site/alerts/key/", subscriptions.KeyView.as_view()),
    path("site/alerts/list/", subscriptions.ListView.as_view()),
    path("site/alerts/watch/", subscriptions.WatchView.as_view()),
    path("site/alerts/end/", subscriptions.EndView.as_view()),
]
