"""Saving only what an admin changed, so that a page opened earlier undoes nobody's work."""

from typing import Any

from django import forms


class ChangesForm(forms.ModelForm):  # type: ignore[type-arg]
    """The page carries the values that it was opened with. Fields still at those are left alone."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in self.initial.keys() & self.fields.keys() if self.instance.pk else ():
            carried = not self.is_bound or self.add_initial_prefix(name) in self.data
            self.fields[name].show_hidden_initial = carried

    def clean(self) -> dict[str, Any]:
        super().clean()
        for name, field in self.fields.items():
            unchanged = field.show_hidden_initial and name not in self.changed_data
            if self.instance.pk and unchanged and hasattr(self.instance, name):
                self.cleaned_data[name] = getattr(self.instance, name)
        return self.cleaned_data
