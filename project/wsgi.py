import os

from django.core.wsgi import get_wsgi_application

from catalog.web.views.download_limit import limit_downloads

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "project.settings")
application = limit_downloads(get_wsgi_application())
