from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from ninja.errors import AuthenticationError

from config.api import api
from graph.access import enter
from graph.api.common import Bearer


@csrf_exempt
def mcp_endpoint(request: HttpRequest, base: str) -> HttpResponse:
    """Streamable HTTP, with the API's tokens, limits and refusals."""
    from config.mcp.http import exchange

    try:
        if not (token := Bearer()(request)):
            raise AuthenticationError
        return exchange(request, enter(base, token=token))
    except Exception as error:
        return api.on_exception(request, error)
