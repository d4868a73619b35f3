"""The product with the bare endpoint beside it, so that both run in one server, behind the same middleware."""

from importlib import import_module

from config.wsgi import application

__all__ = ["application"]
import_module("config.urls").urlpatterns.insert(0, *import_module("benchmarks.bare").urlpatterns)
