from django.contrib.admin.apps import AdminConfig


class Config(AdminConfig):
    default_site = "review.admin.site.Site"

    def ready(self) -> None:
        super().ready()
        from django.contrib import admin
        from django.contrib.auth.models import Group

        from review.admin import beliefs, decisions, people, said, setup, tokens  # noqa: F401

        # Rights come from roles.
        admin.site.unregister(Group)
        # It would delete past `governance`, and leave no ledger entry.
        admin.site.disable_action("delete_selected")
