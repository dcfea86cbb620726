"""Pupils at tables. Each has a LiveClass of her own, as she would in her own kernel."""

import math
import os
import random

from muppetnb.classes import LiveClass
from muppetnb.classes.tables import GameCopy, Tables, class_table
from muppetnb.pages.tables import TableRoom
from muppetnb.storage import stable_id
from muppetnb.storage.place import Folder
from muppetnb.strategy.bots import bot_move


def steady(monkeypatch):
    """Seeded deals, no waiting for the disk, and nobody away because the machine is slow."""
    monkeypatch.setattr(class_table.secrets, "randbits", random.Random(1).getrandbits)
    monkeypatch.setattr(class_table, "AWAY_AFTER_SECONDS", math.inf)
    monkeypatch.setattr(os, "fsync", lambda _: None)


class Kernel:
    def __init__(self, folder, name):
        self.live, self.device = LiveClass(Folder(folder), "8B"), stable_id(name)
        self.live.found()
        self.pupil = (self.live.roster.on(self.device) or self.live.join(self.device, name))[0].id
        self.live.set_online(self.device, True)
        self.tables = Tables.of(self.live)

    def table(self, id):
        self.live.refresh()
        self.tables.refresh()
        return self.tables.table(id)

    def copy(self, id):
        return GameCopy(self.table(id), self.device)

    def room(self):
        self.live.refresh()
        return TableRoom(self.live, self.device)


def seated(kernels, game, seats=None):
    """A table with these pupils in its first seats."""
    host, *guests = kernels
    table = host.tables.open(host.device, game, seats or len(kernels))
    for guest, player in zip(guests, table.state.free, strict=False):
        guest.tables.sit(guest.device, guest.table(table.id), player)
    return table.id


def begun(kernels, game, seats=None):
    id = seated(kernels, game, seats)
    kernels[0].table(id).begin(kernels[0].device, "greedy")
    return id


def act(game):
    game.choose(bot_move(game, "greedy")) if game.state.options else game.take_chance()


def catch_up(*copies):
    for copy in copies:
        copy.table.refresh()
        copy.follow()


def on_turn(copies):
    """The copy of whoever has to act, or else the first, which may play a bot."""
    catch_up(*copies)
    return next((copy for copy in copies if copy.game.turn in copy.own_seats), copies[0])
