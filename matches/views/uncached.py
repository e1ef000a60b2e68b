"""The base of the JSON views that are not served from the cache."""

from rest_framework.response import Response
from rest_framework.views import APIView

from .errors import as_problem
from .renderers import FirstRenderer, JsonRenderer


# Unlike a `PublicView`, it is never kept by the edge, which hears only of changes to entries.
class JsonView(APIView):
    renderer_classes = [JsonRenderer]
    content_negotiation_class = FirstRenderer

    def handle_exception(self, exc: Exception) -> Response:
        problem, headers = as_problem(exc)
        return Response(problem, problem.status, headers=headers, content_type=problem.MEDIA_TYPE)
