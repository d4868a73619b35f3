"""Within a base: the overview, and the pages on which people state, retract and erase."""

from django.urls import path

from review.views import observations, overview, retractions, statements

_FACT = "entities/<int:entity_id>/facts/<int:fact_id>"

urlpatterns = [
    path("overview/", overview.overview, name="overview"),
    path("entities/<int:entity_id>/add/", statements.add, name="add-fact"),
    path(f"{_FACT}/wrong/", statements.amend, {"how": "wrong"}, name="fact-was-wrong"),
    path(f"{_FACT}/changed/", statements.amend, {"how": "changed"}, name="fact-has-changed"),
    path("retractions/", retractions.retractions, name="retractions"),
    path("retractions/new/", retractions.new, name="new-retraction"),
    path("retractions/<int:retraction_id>/progress/", retractions.progress, name="retraction-progress"),
    path("retractions/<int:retraction_id>/undo/", retractions.undo, name="undo-retraction"),
    path("observations/<int:observation_id>/act/", observations.act, name="act-on-observation"),
    path("observations/<int:observation_id>/erase/", observations.erase, name="erase-observation"),
]
