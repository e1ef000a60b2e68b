"""Who has alerts. A push address and its keys are the fan's secret, and are never shown."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from ..models import Subscription


class SubscriptionAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = fields = ("__str__", "service", "watching", "delay", "created")
    list_display_links = None
    list_filter = ("service",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Subscription]:
        return Subscription.objects.prefetch_related("watches").order_by("-pk")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def watching(self, subscription: Subscription) -> str:
        return ", ".join(map(str, subscription.watches.all()))
