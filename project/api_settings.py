"""Settings of Django REST framework and of the OpenAPI schema."""

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "catalog.api.access.PersonalToken",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["catalog.api.access.RolePermission"],
    "DEFAULT_PARSER_CLASSES": ["catalog.api.errors.JsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "catalog.api.schema.Schema",
    "EXCEPTION_HANDLER": "catalog.api.errors.as_json",
    "URL_FORMAT_OVERRIDE": None,
    "UNICODE_JSON": False,  # a refusal may repeat half of a surrogate pair, which UTF-8 cannot hold
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Claimbook API",
    "VERSION": "1",
    "DESCRIPTION": (
        "Lists take the query strings of their pages. Several values of one filter are alternatives, `not_` leaves "
        "values out and `and_` asks for each. The team's own columns are filters too: `column.SLUG`, or for a number "
        "`column.SLUG.min` and `column.SLUG.max`.\n\nWriting needs the role of reviewer, or to add a paper that of "
        "curator, and [a personal token](/tokens/). This page also works with your sign-in."
    ),
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_PERMISSIONS": REST_FRAMEWORK["DEFAULT_PERMISSION_CLASSES"],
    "SORT_OPERATIONS": False,
    "SORT_OPERATION_PARAMETERS": False,
    "COMPONENT_SPLIT_PATCH": False,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "POSTPROCESSING_HOOKS": ["catalog.api.schema.add_choice_of_fields"],  # and not the default, which moves choices
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "/static/catalog/icon.svg",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
}
