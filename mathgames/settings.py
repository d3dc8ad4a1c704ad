"""One set of settings for every installation. docs/running.md lists the variables read here."""

from pathlib import Path

from csp.constants import NONE, SELF
from environ import Env

from mathgames.server import environment
from mathgames.server.data_folder import open_data_folder, stored_key

env = Env()
PACKAGE_DIR = Path(__file__).resolve().parent

# The installation

DEBUG = env.bool("MATHGAMES_DEBUG", default=False)
DEMO = env.bool("MATHGAMES_RUNNING_DEMO", default=False)  # the CLI sets or clears this itself
BASE_URL: str = environment.base_url()
DATA_DIR: Path = open_data_folder(env.str("MATHGAMES_DATA_DIR", default=""), demo=DEMO)

SECRET_KEY = env.str("MATHGAMES_SECRET_KEY", default="") or stored_key(DATA_DIR / "secret-key")
# A key of its own, so that a new secret key does not void every printed card.
CARD_KEY: str = env.str("MATHGAMES_CARD_KEY", default="") or stored_key(DATA_DIR / "card-key")

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# The application

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "template_partials",
    "csp",
    "classrooms",
    "mathgames.server",
    "mathgames.mail",
    "mathgames.play",
    "mathgames.reports",
    "mathgames.demo",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "classrooms.middleware.VisitorMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

ROOT_URLCONF = "mathgames.urls"
WSGI_APPLICATION = "mathgames.wsgi.application"

_packaged_templates = PACKAGE_DIR / "templates"  # where the wheel puts them
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [
            _packaged_templates
            if _packaged_templates.is_dir()
            else PACKAGE_DIR.parent / "templates"
        ],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

STATIC_URL = "/static/"
STATICFILES_DIRS = [PACKAGE_DIR / "static"]
WHITENOISE_USE_FINDERS = True  # served from the package, so there is no collectstatic step

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English")]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = "UTC"

# Signing in

AUTH_USER_MODEL = "classrooms.User"
LOGIN_URL = "staff-sign-in"
LOGIN_REDIRECT_URL = "front"
LOGOUT_REDIRECT_URL = "front"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
    {
        "NAME": "django.contrib.auth.password_validation.MinimumLengthValidator",
        "OPTIONS": {"min_length": 10},
    },
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]

# Security

ALLOWED_HOSTS = environment.allowed_hosts(BASE_URL)
CSRF_FAILURE_VIEW = "classrooms.views.errors.csrf_failure"
_is_https = BASE_URL.startswith("https://")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = _is_https
CSRF_TRUSTED_ORIGINS = [BASE_URL] if _is_https else []

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

# Mail

_mail_server = environment.mail_server()
HAS_MAIL_SERVER = bool(_mail_server)
EMAIL_BACKEND = "mathgames.mail.outbox.OutboxBackend"
EMAIL_TIMEOUT = 20
OUTBOX_DIR: Path = DATA_DIR / "outbox"
DEFAULT_FROM_EMAIL = env.str("MATHGAMES_MAIL_FROM", default="Mathgames <mathgames@localhost>")
globals().update(_mail_server)

# Jobs: mathgames/celery.py has the rest

REDIS_URL: str = environment.redis_url()
BROKER_DIR: Path = DATA_DIR / "broker"

# The log: errors only, and no access log, since URLs hold secrets

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "filters": {"hide_paths": {"()": "mathgames.server.logs.HidePaths"}},
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": "plain",
            "filters": ["hide_paths"],
        },
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "WARNING" if DEBUG else "ERROR"}},
}
