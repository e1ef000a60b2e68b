"""The site's name and logo."""

import re
from hashlib import sha256
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html

from matches.models import Site

LARGEST_LOGO_KB = 256
SIGNATURES = {  # no SVG, which can carry a script
    "image/png": rb"\x89PNG\r\n\x1a\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"RIFF.{4}WEBP",
}


class SiteForm(forms.ModelForm):  # type: ignore[type-arg]
    new_logo = forms.FileField(
        required=False, help_text=f"PNG, JPEG, GIF or WebP, up to {LARGEST_LOGO_KB} KB."
    )
    remove_logo = forms.BooleanField(required=False)

    def clean_new_logo(self) -> tuple[bytes, str] | None:
        upload = self.cleaned_data["new_logo"]
        if not upload:
            return None
        if upload.size > LARGEST_LOGO_KB * 1024:
            raise forms.ValidationError(f"That file is larger than {LARGEST_LOGO_KB} KB.")
        image = upload.read()
        for media_type, signature in SIGNATURES.items():
            if re.match(signature, image, re.DOTALL):
                return image, media_type
        raise forms.ValidationError("That file is not a PNG, JPEG, GIF or WebP image.")

    def save(self, commit: bool = True) -> Any:
        site: Site = self.instance
        site.pk = site.pk or 1  # so that two first saves make one row
        if self.cleaned_data["new_logo"] or self.cleaned_data["remove_logo"]:
            image, site.logo_type = self.cleaned_data["new_logo"] or (b"", "")
            site.logo, site.logo_version = image, sha256(image).hexdigest()[:16] if image else ""
        return super().save(commit)


class SiteAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = SiteForm
    fields = ("name", "current_logo", "new_logo", "remove_logo")
    readonly_fields = ("current_logo",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_change_permission(request) and not Site.objects.exists()

    def has_delete_permission(self, request: HttpRequest, obj: Site | None = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """There is one row at most, so skip the list."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        if site := Site.objects.defer("logo").first():
            return redirect("admin:matches_site_change", site.pk)
        return redirect("admin:matches_site_add")

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context |= {"title": "Site name and logo", "show_save_and_add_another": False}
        return super().render_change_form(request, context, *args, **kwargs)

    def current_logo(self, site: Site) -> str:
        if not site.logo_version:
            return "None"
        address = reverse("logo", args=[site.logo_version])
        return format_html('<img class="logo" src="{}" alt="The current logo">', address)
