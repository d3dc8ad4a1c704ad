"""The product's settings, with the floor's app and its way in."""

from mathgames.settings import *  # noqa: F403
from mathgames.settings import INSTALLED_APPS, MIDDLEWARE

INSTALLED_APPS = [*INSTALLED_APPS, "benchmarks.load.floor"]
MIDDLEWARE = ["benchmarks.load.floor.views.way_in", *MIDDLEWARE]
