from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from catalog.web import comparing, health, lists, names, overview, papers, reviewing, searches

urlpatterns = [
    path("", overview.Home.as_view(), name="home"),
    path("healthz", health.health, name="health"),
    path("sign-in/", LoginView.as_view(template_name="catalog/sign_in.html"), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("overview/", overview.OverviewPage.as_view(), name="overview"),
    path("similar/", comparing.SimilarPage.as_view(), name="similar"),
    path("compare/", comparing.compare_page, name="compare"),
    path("searches/", searches.saved_searches, name="searches"),
    path("searches/<slug:public_id>/", searches.saved_search, name="saved-search"),
    path("papers/", lists.PaperList.as_view(), name="papers"),
    path("papers/<slug:public_id>/", papers.paper_page, name="paper"),
    path("papers/<slug:public_id>/versions/", papers.versions_page, name="paper-versions"),
    path("papers/<slug:public_id>/tags/", reviewing.change_tags, name="paper-tags"),
    path("papers/<slug:public_id>/annotations/", reviewing.annotate, name="paper-annotations"),
    path("annotations/<int:pk>/", reviewing.edit_annotation, name="annotation"),
    path("claims/", lists.ClaimList.as_view(), name="claims"),
    path("claims/<slug:public_id>/", papers.claim_page, name="claim"),
    path("claims/<slug:public_id>/status/", reviewing.decide_claim, name="claim-status"),
    path("benchmarks/", lists.BenchmarkList.as_view(), name="benchmarks"),
    path("benchmarks/<str:slug>/", names.BenchmarkPage.as_view(), name="benchmark"),
    path("topics/", lists.TopicList.as_view(), name="topics"),
    path("topics/<str:slug>/", names.TopicPage.as_view(), name="topic"),
    path("methods/", lists.MethodList.as_view(), name="methods"),
    path("methods/<str:slug>/", names.MethodPage.as_view(), name="method"),
]
