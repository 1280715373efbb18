"""Everything that differs between installations comes from the environment; docs/deployment.md lists it."""

from django.conf import global_settings

from project import environment, logs
from project.admin_theme import UNFOLD  # noqa: F401
from project.api_settings import REST_FRAMEWORK, SPECTACULAR_SETTINGS  # noqa: F401

DATA_DIR = environment.data_dir()
SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = bool(environment.flag("CLAIMBOOK_DEBUG"))
DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

_OTHER_HOSTS = environment.names("CLAIMBOOK_ALLOWED_HOSTS")
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]", *_OTHER_HOSTS]

_HAS_HTTPS = bool(environment.flag("CLAIMBOOK_HTTPS"))
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _HAS_HTTPS
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _HAS_HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _HAS_HTTPS else 0
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]  # a monitor asks each server, not the proxy
# `serve` believes what this address says of a request's sender and scheme.
PROXY = environment.ip_address("CLAIMBOOK_PROXY") or ("127.0.0.1" if _HAS_HTTPS else "")

# For the links that commands print. A page takes its address from the request.
_HOST = next((host for host in _OTHER_HOSTS if host[0] not in "*."), "127.0.0.1")
SITE_URL = environment.address("CLAIMBOOK_URL", f"https://{_HOST}" if _HAS_HTTPS else f"http://{_HOST}:8000")

# True or False if set. Otherwise only this machine reads without signing in, and not even that if there may be a proxy,
# through which every request seems to come from this machine.
PUBLIC_READING = environment.flag("CLAIMBOOK_PUBLIC")
if PUBLIC_READING is None and (_OTHER_HOSTS or PROXY):
    PUBLIC_READING = False
# Whether whoever may read the catalog also gets its PDFs. Otherwise only those who are signed in do.
PUBLIC_PDFS = bool(environment.flag("CLAIMBOOK_PUBLIC_PDFS"))

STORAGES = {**global_settings.STORAGES, "pdfs": environment.storage("CLAIMBOOK_PDFS", DATA_DIR / "pdfs")}

INSTALLED_APPS = [
    "catalog",
    "unfold",
    "unfold.contrib.filters",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_filters",
    "django_tasks",
    "django_tasks_db",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]

# `worker` runs the default backend's tasks. Imports and other jobs can go to another one.
TASKS = {"default": {"BACKEND": "django_tasks_db.backend.DatabaseBackend"}}
JOB_BACKEND = "default"
if _OTHER_BACKEND := environment.class_path("CLAIMBOOK_TASK_BACKEND"):
    TASKS["jobs"], JOB_BACKEND = {"BACKEND": _OTHER_BACKEND}, "jobs"

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "catalog.web.middleware.request_log.log_requests",
    "catalog.web.middleware.content_policy.add_content_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "catalog.web.middleware.request_limits.limit_requests",  # before any that reads a form
    "catalog.web.access.ReadingAccessMiddleware",
    "catalog.web.middleware.redirects.MergedRedirectMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "catalog.forms.once.RepeatedFormMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "catalog.web.middleware.unsaved.keep_unsaved_forms",
]
CSRF_FAILURE_VIEW = "catalog.web.middleware.unsaved.csrf_failure"

# A name on the Hugging Face Hub, which `quickstart` and `embed` fetch once, or a folder.
DEFAULT_EMBEDDING_MODEL = "Xenova/all-MiniLM-L6-v2"
EMBEDDING_MODEL = environment.unless_off("CLAIMBOOK_EMBEDDING_MODEL", DEFAULT_EMBEDDING_MODEL)

# The only other outside addresses that Claimbook ever asks, and only when a person tells it to.
ARXIV_API = environment.address("CLAIMBOOK_ARXIV_API", "https://export.arxiv.org/api/query")
ARXIV_PDF = environment.address("CLAIMBOOK_ARXIV_PDF", "https://export.arxiv.org/pdf")
OPENALEX_API = environment.address("CLAIMBOOK_OPENALEX_API", "https://api.openalex.org")
OPENALEX_KEY = environment.text("CLAIMBOOK_OPENALEX_KEY")

ROOT_URLCONF = "project.urls"
WSGI_APPLICATION = "project.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "catalog.web.access.rights",
            ],
            "builtins": ["catalog.web.address_tags"],
            "libraries": {"catalog": "catalog.web.template_tags"},
        },
    }
]

AUTHENTICATION_BACKENDS = ["catalog.services.signing_in.TeamBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
# Browsers share cookies between ports, and so with any other Django site on this machine.
SESSION_COOKIE_NAME = "claimbook_session"
SESSION_ENGINE = "catalog.web.sessions"

LANGUAGE_CODE = "en"
USE_I18N = False
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
# Served straight from the installed packages, so that there is no collectstatic step.
WHITENOISE_USE_FINDERS = True

# A paper's admin form with all its inlines, or "select all" on a long page, passes Django's 1,000.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
DATA_UPLOAD_MAX_NUMBER_FILES = 500
# For a paste into an import, with the rest of its form. catalog.web.middleware.request_limits holds all else to
# Django's default.
DATA_UPLOAD_MAX_MEMORY_SIZE = 100_100_000

_DATABASE_OPTIONS = DATABASES["default"]["OPTIONS"]
LOGGING = logs.configuration(
    secrets=[SECRET_KEY, OPENALEX_KEY, DATABASES["default"].get("PASSWORD", ""), _DATABASE_OPTIONS.get("password", "")],
    with_requests=bool(environment.flag("CLAIMBOOK_LOG_REQUESTS")),
)
