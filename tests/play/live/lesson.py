"""A class game, run through its pages."""

from django.urls import reverse
from django.utils import timezone

from mathgames.play.live.stream import Watchers
from mathgames.play.live.ticker import Ticker
from mathgames.play.models import ClassGame
from tests.clients import client_of
from tests.play.playing import HTMX, Browser

USUAL = {"strength": "middle", "time_limits": "on", "fair": "on", "class_rules": "on"}


class Lesson:
    def __init__(self, leader, classroom, clock, game, **options):
        self.client, self.clock, self.tabs = client_of(leader), clock, []
        address = reverse("class-game-new", args=[classroom.pk, game, "table"])
        self.url = self.client.post(address, USUAL | options).url
        self.lobby = reverse("lobby", args=[self.game.pk])
        self.ticker = Ticker(Watchers())

    @property
    def game(self):
        return ClassGame.objects.get(pk=self.url.split("/")[-2])

    def join(self, *pupils):
        tabs = [Browser(pupil) for pupil in pupils]
        for tab in tabs:
            tab.follow(tab.client.post(self.lobby))
        self.tabs += tabs
        return tabs

    def press(self, action, **fields):
        response = self.client.post(self.url, {"action": action} | fields)
        for tab in self.tabs:
            if redirect := tab.look().get("HX-Redirect"):
                tab.url = redirect
                tab.follow(tab.client.get(redirect))
        return response

    def projector(self, **headers):
        return self.client.get(self.url, headers=HTMX | headers)

    def wait(self, seconds, present=None):
        """Time passes, with the server up and the pupils' pages asking for their views."""
        for second in range(seconds):
            self.clock.shift(1)
            self.ticker.tick(timezone.now)
            if second % 8 == 7:
                for tab in self.tabs if present is None else present:
                    tab.look()

    def play(self, tabs=None, until=lambda: False):
        tabs = tabs or self.tabs
        for _ in range(150):
            if until() or all(tab.match.finished_at for tab in tabs):
                return
            self.clock.shift(2)
            for tab in tabs:
                tab.take_step()
        raise AssertionError("The tables never finished.")
