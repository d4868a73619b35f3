import logging

from django.apps import AppConfig
from django.core import checks

from config.checks import mail_can_leave


class Config(AppConfig):
    name = "config"

    def ready(self) -> None:
        checks.register(mail_can_leave, deploy=True)
        logging.captureWarnings(True)
