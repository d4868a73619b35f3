from django.contrib.admin.apps import SimpleAdminConfig


class Config(SimpleAdminConfig):
    """The admin classes are registered with the URLs, so that a command does not wait for them to load."""

    default_site = "review.admin.site.Site"
