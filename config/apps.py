from django.apps import AppConfig


class Config(AppConfig):
    name = "config"

    def ready(self) -> None:
        # Binds the tasks to our broker in every process that may queue one.
        import config.celery  # noqa: F401
