"""Drill answers a second, against a bare Django view on the same server and database."""

import asyncio
import json
import time
from statistics import fmean, median
from typing import Any

from benchmarks.load.device import Device
from benchmarks.load.floor import FLOOR
from benchmarks.load.installations import COUNTING_SETTINGS, DATABASES, Installation, installation
from benchmarks.load.people import Manner, Pupil

CLIENTS = 30
RUNS = 5
TURNS = 6  # of a second each, in a run: a shared machine's speed drifts within seconds
WARM_UP_SECONDS = 8
QUESTIONS = 5000  # so that no drill ends, and every request is an answer


async def answer_for(pupils: list[Pupil], seconds: float) -> float:
    """Answers a second. Each pupil answers rightly as soon as they see a question."""
    log = pupils[0].device.log
    for pupil in pupils:
        pupil.may_answer.set()
    began, before = time.monotonic(), len(log.answered_at)
    await asyncio.sleep(seconds)
    for pupil in pupils:
        pupil.may_answer.clear()
    rate = (len(log.answered_at) - before) / (time.monotonic() - began)
    while not all(pupil.is_hesitating for pupil in pupils):
        await asyncio.sleep(0.01)
    return rate


async def post_to_floor_for(devices: list[Device], seconds: float) -> float:
    done, end = 0, time.monotonic() + seconds

    async def keep_posting(tally: int, device: Device) -> None:
        nonlocal done
        while time.monotonic() < end:
            response = await device.fetch("move", FLOOR, {"tally": str(tally), "value": "85"})
            done += response.status == 200 and time.monotonic() < end

    await asyncio.gather(*(keep_posting(*each) for each in enumerate(devices)))
    return done / seconds


async def measure(server: Installation) -> dict[str, Any]:
    register = server.register
    register.shell(f"from benchmarks.load.floor.models import *; make_tables({CLIENTS})")
    (class_,) = register.enrol(1, CLIENTS, Manner(), QUESTIONS)
    await class_.teacher.sign_in()
    staff = [class_.teacher.device.twin() for _ in range(CLIENTS)]
    for pupil in class_.pupils:
        await pupil.sign_in()

    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(pupil.practise()) for pupil in class_.pupils]
        # The warm-up, in which the server also counts each request's queries.
        for pupil in class_.pupils:
            pupil.device.network.cookies["count_queries"] = "yes"
        await answer_for(class_.pupils, WARM_UP_SECONDS)
        for pupil in class_.pupils:
            del pupil.device.network.cookies["count_queries"]
        await post_to_floor_for(staff, WARM_UP_SECONDS / 2)

        runs = []
        for _ in range(RUNS):
            turns = [
                (await post_to_floor_for(staff, 1), await answer_for(class_.pupils, 1))
                for _ in range(TURNS)
            ]
            floor, answers = (fmean(rates) for rates in zip(*turns, strict=True))
            runs.append((floor, answers))
            print(f"floor {floor:.0f}/s, answers {answers:.0f}/s", flush=True)
        for task in playing:
            task.cancel()

    deferred, audit = register.deferred_seconds_per_answer(), register.audit()
    runs = [(floor, 1 / (1 / answers + deferred)) for floor, answers in runs]
    return {
        "ratio_to_floor": round(median(answers / floor for floor, answers in runs), 3),
        "queries": max(register.log.queries),
        "answers_per_second": round(median(answers for _floor, answers in runs)),
        "floor_per_second": round(median(floor for floor, _answers in runs)),
        "deferred_ms_per_answer": round(1000 * deferred, 3),
        "errors": register.log.errors.total(),
        "lost": audit.lost_answers,
    }


def main() -> None:
    figures = {}
    for database in DATABASES:
        print(f"On {database}:", flush=True)
        with installation(database, COUNTING_SETTINGS) as server:
            figures[database] = asyncio.run(measure(server))
    print(json.dumps(figures["postgresql"] | {"sqlite": figures["sqlite"]}))


if __name__ == "__main__":
    main()
