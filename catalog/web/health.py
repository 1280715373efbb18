from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from catalog.models import Paper


@login_not_required
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        Paper.objects.exists()
    except DatabaseError:
        return HttpResponse("The database cannot be read.\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")
