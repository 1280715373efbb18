from django.contrib import admin
from django.urls import include, path

admin.autodiscover()  # some commands start without it: see cli.py

handler400 = "catalog.web.middleware.request_limits.bad_request"
handler500 = "catalog.web.views.health.server_error"

urlpatterns = [
    path("admin/", admin.site.urls),
    path("api/v1/", include("catalog.api.urls")),
    path("", include("catalog.web.urls")),
]
