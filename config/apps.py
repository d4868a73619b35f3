import gc

from django.apps import AppConfig


class Config(AppConfig):
    name = "config"

    def ready(self) -> None:
        # A batch makes many objects and few cycles, and the default threshold rescans them for a fifth of its time.
        gc.set_threshold(100_000)
        # Binds the tasks to our broker in every process that may queue one.
        import config.celery  # noqa: F401
