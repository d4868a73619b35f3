from django.contrib import admin

from review.admin import (  # noqa: F401
    beliefs,
    decisions,
    departures,
    duplicates,
    endpoints,
    people,
    rules,
    said,
    server,
    setup,
    tokens,
    webhooks,
)

# It would delete past `governance`, and leave no ledger entry.
admin.site.disable_action("delete_selected")
admin_urls = admin.site.urls
