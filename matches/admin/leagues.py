"""Leagues, and the notices that their visitors see."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from cachelayer import Unavailable
from matches.models import League

from .actions import report_connection, setup_problem, start_run
from .warming import WarmsMixin


class LeagueAdmin(WarmsMixin, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("name", "slug", "provider", "source", "enabled", "position", "problem")
    list_editable = ("enabled", "position")
    list_filter = ("enabled", "provider")
    fields = ("name", "slug", "provider", "source", "enabled", "position")
    prepopulated_fields = {"slug": ["name"]}
    actions = ("warm", "test_connections")

    @admin.action(description="Warm now", permissions=["warm"])
    def warm(self, request: HttpRequest, leagues: QuerySet[League]) -> HttpResponse | None:
        slugs = [league.slug for league in leagues if league.enabled]
        if not slugs:
            messages.warning(request, "Only enabled leagues are warmed.")
            return None
        return redirect("admin:matches_run_change", start_run(request, leagues=slugs).pk)

    def has_test_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("matches.test_connection")

    @admin.action(description="Test connection", permissions=["test"])
    def test_connections(self, request: HttpRequest, leagues: QuerySet[League]) -> None:
        for league in leagues:
            report_connection(request, league)

    @admin.display(description="Provider's last problem")
    def problem(self, league: League) -> str | None:
        try:
            return setup_problem(league) or league.backend.gate.status().error or None
        except Unavailable as error:
            return str(error)

    def view_on_site(self, league: League) -> str:
        return reverse("home", args=[league.slug])

    def save_model(self, request: HttpRequest, obj: League, form: Any, change: bool) -> None:
        demo = League.objects.filter(provider="demo", enabled=True)
        demo_was_on = demo.exists()
        super().save_model(request, obj, form, change)
        if problem := setup_problem(obj):
            messages.warning(request, f"{obj} cannot load yet. {problem}")
        if "provider" in form.changed_data and obj.backend.terms:
            messages.warning(request, obj.backend.terms)
        if demo_was_on and not change and not demo.exists():
            messages.info(request, "The demo leagues are switched off.")


class NoticeForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean(self) -> dict[str, Any]:
        super().clean()
        league, match_id = self.cleaned_data.get("league"), self.cleaned_data.get("match_id")
        known = league and league.provider in settings.PROVIDERS
        if league and known and match_id and not league.backend.match_id.fullmatch(match_id):
            self.add_error("match_id", "Give the id alone: the last part of the match's address.")
        return self.cleaned_data


class NoticeAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = NoticeForm
    list_display = ("text", "league", "match_id")
    list_filter = ("league",)
    fields = ("league", "match_id", "text")
