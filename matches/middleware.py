"""What every reply tells the browser: what it may load, and who may frame it."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

POLICY = "; ".join(
    (
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self' https:",  # logos and news pictures stay on their providers' hosts
        "connect-src 'self'",
        "manifest-src 'self'",
        "worker-src 'self'",
        "form-action 'self'",
        "base-uri 'none'",
    )
)

Handler = Callable[[HttpRequest], HttpResponseBase]


def browser_policy(get_response: Handler) -> Handler:
    """Belongs above `XFrameOptionsMiddleware`, whose header it takes off the embeds."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if request.path_info.startswith("/embed/"):
            del response["X-Frame-Options"]
            response["Content-Security-Policy"] = POLICY
        else:
            response["Content-Security-Policy"] = f"{POLICY}; frame-ancestors 'none'"
        return response

    return middleware
