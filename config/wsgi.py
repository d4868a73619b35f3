import os

from django.core.wsgi import get_wsgi_application

from config.proxy import behind_proxy

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
application = behind_proxy(get_wsgi_application())

from config.pulse import Heart  # noqa: E402  # Models can be imported only now.

Heart("web").start()
