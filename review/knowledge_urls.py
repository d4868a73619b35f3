"""Within a base: search, the overview, what has left the graph, and where people state, retract and erase."""

from django.urls import path

from review.views import observations, outside, overview, retractions, search, statements

_FACT = "entities/<int:entity_id>/facts/<int:fact_id>"

urlpatterns = [
    path("overview/", overview.overview, name="overview"),
    path("search/", search.search_page, name="search"),
    path("outside/", outside.outside, name="outside"),
    path("outside/answers/<int:departure_id>/", outside.departure, {"kind": "answer"}, name="given-answer"),
    path("outside/exports/", outside.take_export, name="take-export"),
    path("outside/exports/<int:departure_id>/", outside.departure, {"kind": "export"}, name="export"),
    path("outside/exports/<int:departure_id>/file/", outside.export_file, name="export-file"),
    path("entities/<int:entity_id>/add/", statements.add, name="add-fact"),
    path(f"{_FACT}/wrong/", statements.amend, {"how": "wrong"}, name="fact-was-wrong"),
    path(f"{_FACT}/changed/", statements.amend, {"how": "changed"}, name="fact-has-changed"),
    path(f"{_FACT}/ended/", statements.amend, {"how": "ended"}, name="fact-has-ended"),
    path("retractions/", retractions.retractions, name="retractions"),
    path("retractions/new/", retractions.new, name="new-retraction"),
    path("retractions/<int:retraction_id>/progress/", retractions.progress, name="retraction-progress"),
    path("retractions/<int:retraction_id>/undo/", retractions.undo, name="undo-retraction"),
    path("observations/<int:observation_id>/act/", observations.act, name="act-on-observation"),
    path("observations/<int:observation_id>/erase/", observations.erase, name="erase-observation"),
]
