"""The zones that are kept warm, and the warm-ups: starting one, following it, looking back."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.template.response import TemplateResponse

from matches.models import League, Run, Zone

from .actions import show_run, start_run
from .pages import live_page


class WarmsMixin:
    def has_warm_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("matches.add_run")


class ZoneAdmin(WarmsMixin, admin.ModelAdmin):  # type: ignore[type-arg]
    actions = ("warm",)

    @admin.action(description="Warm now", permissions=["warm"])
    def warm(self, request: HttpRequest, zones: QuerySet[Zone]) -> HttpResponse:
        return show_run(start_run(request, zones=[zone.name for zone in zones]))


class SelectionForm(forms.Form):
    leagues = forms.ModelMultipleChoiceField(
        League.objects.filter(enabled=True), widget=forms.CheckboxSelectMultiple
    )
    zones = forms.ModelMultipleChoiceField(Zone.objects.all(), widget=forms.CheckboxSelectMultiple)


class RunAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("__str__", "result", "by", "created", "progress", "took", "calls")
    list_filter = ("trigger", "state")
    actions = None

    def has_change_permission(self, request: HttpRequest, obj: Run | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Run | None = None) -> bool:
        return False

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = SelectionForm(request.POST if request.method == "POST" else None)
        if form.is_valid():
            leagues, zones = form.cleaned_data["leagues"], form.cleaned_data["zones"]
            run = start_run(request, (one.slug for one in leagues), (one.name for one in zones))
            return show_run(run)
        context = self.admin_site.each_context(request) | {"title": "Warm some homes", "form": form}
        return TemplateResponse(request, "admin/run/add.html", context)

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        run = self.get_object(request, object_id)
        if run is None:
            raise Http404("There is no such warm-up. Old ones are pruned.")
        return live_page(self.admin_site, request, "run", {"title": str(run), "run": run})

    def result(self, run: Run) -> str:
        return render_to_string("admin/parts/badge.html", {"word": run.status})

    @admin.display(description="Started by")
    def by(self, run: Run) -> str:
        return run.started_by

    @admin.display(description="Warmed")
    def progress(self, run: Run) -> str:
        return f"{run.done - run.problems} of {run.planned}"

    @admin.display(description="Time", ordering="seconds")
    def took(self, run: Run) -> str:
        return f"{run.seconds:.2f} s"
