from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from . import disk


class FullDiskMiddleware(MiddlewareMixin):
    """Make room for an admin's request on a full disk, and if it still fails, say why.

    The reserve is given up only now, or whatever filled the disk would have taken that too.
    """

    def process_request(self, request: HttpRequest) -> None:
        if request.method == "POST" and request.path_info.startswith("/admin/"):
            (disk.release_reserve if disk.is_full() else disk.keep_reserve)()

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OperationalError) and disk.is_full():
            return HttpResponse(f"{disk.PROBLEM} {disk.FIX}\n", "text/plain", 503)
        return None
