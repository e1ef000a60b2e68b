"""A webhook as the admin and `addwebhook` take it."""

from typing import Any, get_args

from django import forms
from django.core.exceptions import ValidationError

from matches.models import League
from matches.providers import Provider
from matches.state.events import Kind

from ..models import Webhook

KINDS = get_args(Kind)


class TeamsField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return " ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> Any:
        teams = super().clean(value).replace(",", " ").split()
        if not all(map(Provider.team_id.fullmatch, teams)):
            raise ValidationError("Give each team's id alone: the last part of its page's address.")
        return teams

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.prepare_value(initial), data)


class WebhookForm(forms.ModelForm):  # type: ignore[type-arg]
    leagues = forms.TypedMultipleChoiceField(
        choices=lambda: list(League.objects.values_list("pk", "name")),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="With none ticked, every league. Their matches are kept fresh while in play.",
    )
    teams = TeamsField(
        required=False,
        max_length=1000,
        help_text="Ids, as at the end of each team's address, with spaces between. Empty for all.",
    )
    kinds = forms.MultipleChoiceField(
        choices=[(kind, kind.replace("_", " ").capitalize()) for kind in KINDS],
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="With none ticked, every kind.",
    )

    class Meta:
        model = Webhook
        fields = ("url", "name", "format", "enabled", "leagues", "teams", "kinds")

    def clean(self) -> dict[str, Any]:
        super().clean()
        if self.cleaned_data.get("teams") and self.cleaned_data.get("leagues") == []:
            self.add_error("teams", "Choose their league too, since leagues use the same ids.")
        return self.cleaned_data
