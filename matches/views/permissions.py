"""Who may use the API's routes that are not public."""

from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.views import APIView


class MayRefreshHomes(BasePermission):
    message = "This needs the permission matches.refresh_home."

    def has_permission(self, request: Request, view: APIView) -> bool:
        return request.user.has_perm("matches.refresh_home")
