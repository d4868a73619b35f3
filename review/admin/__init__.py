"""The admin site. This file imports nothing, because Django reads `apps.py` before any model exists."""
