"""The headings of the sidebar and the front page, in order. Each admin class names its own."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class Section(models.TextChoices):
    SETUP = "setup", _("Set-up")
    SAID = "said", _("What was said")
    BELIEVED = "believed", _("What is believed")
    DECISIONS = "decisions", _("Decisions")
    DUPLICATES = "duplicates", _("Duplicates")
    LEFT = "left", _("What has left")
