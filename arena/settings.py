"""Django's settings. What an operator can change is read in `config`."""

from datetime import timedelta
from urllib.parse import urlsplit

import django_stubs_ext
from csp.constants import NONCE
from django.http.request import split_domain_port

from arena import config
from engine.runtime import packages

django_stubs_ext.monkeypatch()  # lets typed code write `ModelAdmin[Bot]` at run time

ARENA_DATA_DIR = config.data_dir()
ARENA_PUBLIC_URL = config.public_url()
ARENA_REDIS_URL = config.redis_url()
ARENA_LADDER = config.choice("ARENA_LADDER", "on", "off") == "on"
packages.offered()  # so that a bad value stops the command at once
ARENA_LADDER_BOARDS = config.ladder_boards()
ARENA_COMPARE = config.choice("ARENA_COMPARE", "on", "off") == "on"
ARENA_OPEN_SIGNUP = config.choice("ARENA_SIGNUP", "open", "invite") == "open"
ARENA_SIGN_ON = config.sign_on_provider()
ARENA_WORKERS = config.workers()
ARENA_LIMITS = config.limits()

SECRET_KEY = config.secret_key(ARENA_DATA_DIR)
DATABASES = {"default": config.database(ARENA_DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "arena",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_filters",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "arena.web.common.middleware.GuardMiddleware",
    "arena.web.common.double_submits.DoubleSubmitMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "arena.web.common.middleware.SlashMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "arena.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "arena.web.common.templating.site",
            ],
            "builtins": [
                "arena.web.common.templating",
                "django.contrib.humanize.templatetags.humanize",
            ],
            "libraries": {"editor": "arena.web.bots.editor_tags"},
        },
    }
]
FORM_RENDERER = "arena.web.common.templating.FormRenderer"

# Served straight from the installed packages, so there is no collectstatic step.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

USE_I18N = False
TIME_ZONE = "UTC"

FILE_UPLOAD_HANDLERS = ["arena.web.common.middleware.BoundedUploadHandler"]
DATA_UPLOAD_MAX_NUMBER_FILES = 2
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000  # a tournament's form has a box for every bot

# Accounts

AUTH_USER_MODEL = "arena.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
CSRF_FAILURE_VIEW = "arena.web.common.errors.stale_form"
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"

# Failures count per name and address together, so a classroom's one address is never locked.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_USERNAME_CALLABLE = "arena.web.accounts.throttling.attempted_name"
AXES_CLIENT_IP_CALLABLE = "arena.web.accounts.throttling.client_address"
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"

_mail = config.mail()
ARENA_SENDS_MAIL = bool(_mail)
vars().update(_mail)
PASSWORD_RESET_TIMEOUT = 2 * 60 * 60

CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
    "mailed": {  # in files, so that the web server's processes share it
        "BACKEND": "django.core.cache.backends.filebased.FileBasedCache",
        "LOCATION": ARENA_DATA_DIR / "mailed",
    },
}

# The site's address

_site = urlsplit(ARENA_PUBLIC_URL)
_host = split_domain_port(_site.netloc)[0]  # an IPv6 address keeps its brackets
ALLOWED_HOSTS = [_host, "localhost", "127.0.0.1", "[::1]"] if _host else ["*"]
CSRF_TRUSTED_ORIGINS = [ARENA_PUBLIC_URL] if ARENA_PUBLIC_URL else []

if _site.scheme == "https":  # which means that a proxy stands in front
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = _site.netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^metrics$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "script-src": ["'self'", NONCE],  # for the editor's import map, which has to be inline
        "img-src": ["'self'", "data:"],  # the style sheets draw their icons this way
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

# The REST API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "arena.api.common.policies.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "arena.api.common.policies.LenientNegotiation",
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_PAGINATION_CLASS": "arena.api.common.policies.Pagination",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "UNICODE_JSON": False,  # a refusal may quote a lone surrogate, which UTF-8 cannot hold
    "EXCEPTION_HANDLER": "arena.api.common.base.handle_exception",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Card Bot Arena",
    "VERSION": "1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enums",
        "arena.api.common.policies.complete_schema",
    ],
    "ENUM_NAME_OVERRIDES": {
        "VersionStatus": "arena.models.Version.Status",
        "TournamentStatus": "arena.models.Tournament.Status",
        "EntryStatus": "arena.services.contests.entry_status.EntryStatus",
        "RenamingKind": "arena.models.Renaming.Kind",
        "TournamentKind": "arena.models.Tournament.Kind",
        "MatchStatus": "arena.models.Match.Status",
    },
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"()": "arena.server_logs.Formatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "arena": {"level": config.choice("ARENA_LOG_LEVEL", "info", "debug", "warning").upper()},
        "django": {"handlers": [], "level": "ERROR"},
    },
}
