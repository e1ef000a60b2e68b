"""What the admin's own pages and buttons have in common."""

from typing import Any

from django.contrib.admin import AdminSite
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.template.response import TemplateResponse


def require(request: HttpRequest, permission: str) -> None:
    if not request.user.has_perm(f"matches.{permission}"):
        raise PermissionDenied


def live_page(
    site: AdminSite, request: HttpRequest, name: str, context: dict[str, Any]
) -> TemplateResponse:
    """Render a page, or for its script only the part that changes.

    The whole page would use up any message that is waiting to be shown.
    """
    if "X-Live" in request.headers:
        return TemplateResponse(request, f"admin/{name}/live.html", context)
    return TemplateResponse(
        request, f"admin/{name}/page.html", site.each_context(request) | context
    )
