"""The admin site: it opens on the dashboard, and throttles its login."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path

from matches import directory

from . import actions, dashboard, lookup
from .login import WINDOW, ThrottledLoginForm
from .pages import live_page, require


class OperatorSite(admin.AdminSite):
    login_form = ThrottledLoginForm

    def get_urls(self) -> list[URLPattern | URLResolver]:
        staff = self.admin_view
        return [
            path("warm/", staff(actions.warm_now), name="warm"),
            path("reset-breaker/", staff(actions.reset_breaker), name="reset-breaker"),
            path("test/<int:league_id>/", staff(actions.test_connection), name="test-connection"),
            path("look-up/", staff(self.look_up), name="look-up"),
            path("look-up/change/", staff(lookup.change_match), name="change-match"),
            *super().get_urls(),
        ]

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        name = directory.current().site.name
        return super().each_context(request) | {"site_header": name, "site_title": f"{name} admin"}

    def index(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> TemplateResponse:
        if not request.user.has_perm("matches.view_dashboard"):
            return super().index(request, extra_context)
        return live_page(self, request, "dashboard", {"title": "Dashboard", **dashboard.context()})

    def look_up(self, request: HttpRequest) -> HttpResponse:
        require(request, "view_dashboard")
        return live_page(
            self, request, "match", {"title": "Look up a match", **lookup.context(request)}
        )

    def login(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        response = super().login(request, extra_context)
        form = getattr(response, "context_data", {}).get("form")
        if form and form.has_error(NON_FIELD_ERRORS, "throttled"):
            response.status_code = 429
            response["Retry-After"] = WINDOW.seconds
        return response
