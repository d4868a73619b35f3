from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.urls import include, path, re_path

from config.api import api, unknown_endpoint
from config.mcp.view import mcp_endpoint
from review.admin.urls import admin_urls


def health(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return HttpResponse("The database does not answer.\n", status=503, content_type="text/plain")
    return HttpResponse("ok\n", content_type="text/plain")


urlpatterns = [
    path("api/v1/bases/<base>/mcp", mcp_endpoint),
    path("api/v1/", api.urls),
    re_path(r"^api/", unknown_endpoint),
    path("healthz", health),
    path("", include("review.urls")),
    path("admin/", admin_urls),
]
