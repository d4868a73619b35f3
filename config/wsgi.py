import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

# Models can be imported only now.
from config.handlers import web_application  # noqa: E402
from config.pulse import Heart  # noqa: E402

application = web_application()
Heart("web").start()
