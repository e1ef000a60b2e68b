"""What the admin's own pages and buttons have in common."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

from django.contrib.admin import AdminSite
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import Resolver404, resolve

View = Callable[..., HttpResponse]


def require(request: HttpRequest, permission: str) -> None:
    name = permission if "." in permission else f"matches.{permission}"
    if not request.user.has_perm(name):
        raise PermissionDenied(f"This needs the permission {name}.")


def button(site: AdminSite, view: View, permission: str) -> View:
    """Make a view into what a button posts to."""

    @wraps(view)
    def pressed(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if request.method != "POST":
            response = _refusal(site, request, 405, "This address is a button's, and has no page.")
            response["Allow"] = "POST"
            return response
        require(request, permission)
        return view(request, **kwargs)

    pressed.is_button = True  # type: ignore[attr-defined]
    return site.admin_view(pressed)


def is_button(address: str) -> bool:
    try:
        return hasattr(resolve(urlsplit(address).path).func, "is_button")
    except Resolver404:
        return False


def explaining_refusals(site: AdminSite, view: View) -> View:
    """Refuse with one of the admin's pages, since Django's own have no link on them."""

    @wraps(view)
    def explained(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except BadRequest as error:
            return _refusal(site, request, 400, str(error))
        except PermissionDenied as error:
            return _refusal(site, request, 403, str(error) or "Your account may not do this.")
        except Http404 as error:
            return _refusal(site, request, 404, str(error) or "There is no such page.")

    return explained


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


def _refusal(site: AdminSite, request: HttpRequest, status: int, reason: str) -> HttpResponse:
    context = site.each_context(request) | {"title": HTTPStatus(status).phrase, "reason": reason}
    return TemplateResponse(request, "admin/refused.html", context, status=status)
