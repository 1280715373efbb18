"""Settings of the admin's theme, django-unfold."""

from typing import Any

from django.urls import reverse_lazy


def _link(title: str, icon: str, model: str) -> dict[str, Any]:
    return {
        "title": title,
        "icon": icon,
        "link": reverse_lazy(f"admin:catalog_{model}_changelist"),
        "permission": lambda request: any(
            request.user.has_perm(f"catalog.{verb}_{model}") for verb in ("view", "change")
        ),
    }


_TEAL = {
    "50": "#effaf8", "100": "#d5f2ec", "200": "#abe4da", "300": "#78cfc2", "400": "#45b2a5", "500": "#22948a",
    "600": "#0f766e", "700": "#115e59", "800": "#134e4a", "900": "#14413e", "950": "#062624",
}  # fmt: skip

UNFOLD = {
    "SITE_TITLE": "Claimbook",
    "SITE_HEADER": "Claimbook",
    "SITE_SYMBOL": "book_2",
    "SITE_FAVICONS": [{"rel": "icon", "type": "image/svg+xml", "href": "/static/catalog/icon.svg"}],
    "STYLES": ["/static/catalog/admin.css"],
    "SCRIPTS": ["/static/catalog/once.js"],
    "COLORS": {"primary": _TEAL},
    "DASHBOARD_CALLBACK": "catalog.admin.dashboard.add_review_queue",
    "SIDEBAR": {
        "navigation": [
            {
                "items": [
                    {"title": "To review", "icon": "inbox", "link": reverse_lazy("admin:index")},
                    {"title": "Open the catalog", "icon": "search", "link": reverse_lazy("papers")},
                    {
                        "title": "Import papers",
                        "icon": "upload",
                        "link": reverse_lazy("admin:catalog_import_add"),
                        "permission": lambda request: request.user.has_perm("catalog.add_import"),
                    },
                ]
            },
            {
                "title": "Catalog",
                "items": [
                    _link("Papers", "article", "paper"),
                    _link("Claims", "format_quote", "claim"),
                    _link("Annotations", "comment", "annotation"),
                    _link("Duplicates", "merge", "doubtfulpair"),
                    _link("Our columns", "view_column", "column"),
                ],
            },
            {
                "title": "Names",
                "items": [
                    _link("Topics", "account_tree", "topic"),
                    _link("Benchmarks", "speed", "benchmark"),
                    _link("Methods", "function", "method"),
                    _link("Tags", "sell", "tag"),
                    _link("Venues", "location_on", "venue"),
                ],
            },
            {
                "title": "Suggestions",
                "items": [
                    _link("Topics of papers", "label", "papertopic"),
                    _link("Benchmarks of papers", "link", "paperbenchmark"),
                    _link("Methods of papers", "lightbulb", "papermethod"),
                ],
            },
            {
                "title": "Records",
                "items": [
                    _link("Imports", "inventory_2", "import"),
                    {
                        "title": "arXiv subscriptions",
                        "icon": "rss_feed",
                        "link": reverse_lazy("subscriptions"),
                        "permission": lambda request: request.user.is_superuser,
                    },
                    {"title": "Activity and undo", "icon": "history", "link": reverse_lazy("activity")},
                    {
                        "title": "People",
                        "icon": "group",
                        "link": reverse_lazy("people"),
                        "permission": lambda request: request.user.is_superuser,
                    },
                ],
            },
        ]
    },
}
