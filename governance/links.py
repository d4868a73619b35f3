from django.conf import settings
from django.urls import reverse

from graph.models import Base


def review_link(base: Base) -> str:
    return settings.SITE_URL + reverse("review", args=[base.slug])
