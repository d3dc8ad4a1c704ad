"""The benchmark's side of records.py: who is at the school, and whether it kept their answers."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from benchmarks.load.device import Device
from benchmarks.load.log import Log
from benchmarks.load.people import Manner, Pupil, Teacher

Shell = Callable[[str], str]  # runs Python on the server's database, and gives what it printed


@dataclass(frozen=True)
class Class:
    teacher: Teacher
    pupils: list[Pupil]

    def close(self) -> None:
        for device in (self.teacher.device, *(pupil.device for pupil in self.pupils)):
            device.network.close()


@dataclass(frozen=True)
class Audit:
    """Nought throughout is perfect."""

    lost_answers: int = 0  # acknowledged, and not stored with the mark that they earned
    lost_moves: int = 0
    extra_answers: int = 0  # stored twice, or never acknowledged
    turns_missed: int = 0  # timed out, or played by a computer


@dataclass(frozen=True)
class Register:
    shell: Shell
    ports: Sequence[int]
    log: Log

    def enrol(self, classes: int, size: int, manner: Manner, questions: int = 20) -> list[Class]:
        return [
            Class(
                Teacher(made["email"], made["password"], made["id"], self.new_device()),
                [Pupil(pupil, card, self.new_device(), manner) for pupil, card in made["cards"]],
            )
            for made in self.call(f"records.enrol({classes}, {size}, {questions})")
        ]

    def audit(self) -> Audit:
        stored = self.call("records.stored()")
        answers = Counter(stored["answers"])
        return Audit(
            lost_answers=(self.log.answers - answers).total(),
            lost_moves=len(set(self.log.keys) - set(stored["keys"])),
            extra_answers=(answers - self.log.answers).total(),
            turns_missed=stored["turns_missed"],
        )

    def deferred_seconds_per_answer(self) -> float:
        return float(self.call("records.sum_up()"))

    def call(self, call: str) -> Any:
        """What a function of this package prints, as JSON, when run on the server."""
        module = call.partition(".")[0]
        return json.loads(self.shell(f"from benchmarks.load import {module}; {call}"))

    def new_device(self) -> Device:
        return Device(self.ports, self.log)
