import os

from django.core.wsgi import get_wsgi_application

from config.bodies import with_bounded_bodies
from config.handlers import with_short_cut_for_agents
from config.proxy import behind_proxy

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
application = with_bounded_bodies(behind_proxy(with_short_cut_for_agents(get_wsgi_application())))

from config.pulse import Heart  # noqa: E402  # Models can be imported only now.

Heart("web").start()
