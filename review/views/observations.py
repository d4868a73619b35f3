from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from graph.access import Caller
from graph.visibility import find_observation
from review.views.common import in_base, show


@in_base
@require_safe
def whole_text(request: HttpRequest, caller: Caller, observation_id: int) -> HttpResponse:
    """For when an excerpt is not enough to decide on."""
    return show(request, caller, "review/observation.html", {"observation": find_observation(caller, observation_id)})
