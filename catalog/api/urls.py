from django.urls import path, re_path
from drf_spectacular.renderers import OpenApiJsonRenderer
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.routers import DefaultRouter

from catalog.api import annotations, claims, errors, evidence, papers, similar, tables, taxonomy

_SLUG = "(?P<slug>[^/\0]+)"

router = DefaultRouter()
router.include_format_suffixes = False
router.register("papers", papers.Papers, "paper")
router.register("similar", similar.Similar, "similar")
router.register("claims", claims.Claims, "claim")
router.register("table-results", tables.TableResults, "table-result")
router.register("annotations", annotations.Annotations, "annotation")
router.register("benchmarks", taxonomy.Benchmarks, "benchmark")
router.register("topics", taxonomy.Topics, "topic")
router.register("methods", taxonomy.Methods, "method")
router.register("tags", taxonomy.Tags, "tag")
router.register(f"benchmarks/{_SLUG}/evidence", evidence.BenchmarkEvidence, "benchmark-evidence")
router.register(f"methods/{_SLUG}/evidence", evidence.MethodEvidence, "method-evidence")
router.register(f"methods/{_SLUG}/comparisons", evidence.Comparisons, "method-comparison")

app_name = "api"
urlpatterns = [
    *router.urls,
    path("schema/", SpectacularAPIView.as_view(renderer_classes=[OpenApiJsonRenderer]), name="schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(url_name="api:schema"), name="docs"),
    re_path("", errors.no_such_address),
]
