from django.urls import include, path, re_path

from config import monitoring
from config.api import api, unknown_endpoint
from config.mcp.view import mcp_endpoint
from review.admin.urls import admin_urls

urlpatterns = [
    path("api/v1/bases/<base>/mcp", mcp_endpoint),
    path("api/v1/", api.urls),
    re_path(r"^api/", unknown_endpoint),
    path("healthz", monitoring.ready),
    path("health", monitoring.health),
    path("metrics", monitoring.metrics),
    path("", include("review.urls")),
    path("admin/", admin_urls),
]
