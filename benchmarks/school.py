"""A whole school at once, against one class alone."""

import argparse
import asyncio
import json
import time
from typing import Any

from benchmarks.load.installations import DATABASES, Installation, installation
from benchmarks.load.lessons import CLASS_SIZE, MANNER, SETTLING_SECONDS, Lessons
from benchmarks.load.log import milliseconds
from benchmarks.load.register import Class

CLASSES = 20
ARRIVING_SECONDS = 55  # the school's pupils scan their cards at random within these
MEASURED_SECONDS = 40
MORE_CLASSES, MOST_CLASSES = 4, 80
GIVES_OUT_AT = 1.0  # seconds, at the 95th percentile


async def one_class(server: Installation, class_: Class) -> dict[str, Any]:
    lessons = Lessons(server)
    await lessons.admit([class_], SETTLING_SECONDS)
    figures = await lessons.measure(asyncio.sleep(MEASURED_SECONDS))
    await lessons.dismiss()
    await class_.teacher.end_game()
    return figures


async def whole_school(server: Installation) -> dict[str, Any]:
    register, log = server.register, server.register.log
    first, *classes = register.enrol(1 + CLASSES, CLASS_SIZE, MANNER)
    alone = await one_class(server, first)

    lessons, bell = Lessons(server), time.monotonic()
    await lessons.admit(classes, ARRIVING_SECONDS)
    together = await lessons.measure(asyncio.sleep(MEASURED_SECONDS))
    await lessons.dismiss()
    sign_ins = [(at, seconds) for at, seconds in log.sign_ins if at >= bell]
    audit = register.audit()
    print(audit, log.errors.most_common(3), flush=True)
    return {
        "pupils": sum(at + seconds <= bell + 60 for at, seconds in sign_ins),
        "errors": log.errors.total(),
        "lost": audit.lost_answers,
        "p95_ratio": round(together["p95_ms"] / alone["p95_ms"], 2),
        "sign_in_p95_ms": milliseconds([seconds for _at, seconds in sign_ins], 0.95),
        "one_class": alone,
        "school": together,
    }


async def limit(server: Installation) -> int | None:
    """The pupils at which there is an error, or responses are too slow."""
    classes, lessons = server.register.enrol(MOST_CLASSES, CLASS_SIZE, MANNER), Lessons(server)
    try:
        for first in range(0, MOST_CLASSES, MORE_CLASSES):
            await lessons.admit(classes[first : first + MORE_CLASSES], ARRIVING_SECONDS / 3)
            figures = await lessons.measure(asyncio.sleep(MEASURED_SECONDS / 2))
            if lessons.log.errors.total() or figures["p95_ms"] > 1000 * GIVES_OUT_AT:
                return len(lessons.classes) * CLASS_SIZE
        return None
    finally:
        await lessons.dismiss()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--to-the-limit", action="store_true", help="add classes until it fails")
    parser.add_argument("--only", choices=DATABASES)
    options = parser.parse_args()
    runs: dict[str, Any] = {}
    for database in [options.only] if options.only else DATABASES:
        print(f"On {database}:", flush=True)
        with installation(database) as server:
            if options.to_the_limit:
                runs[database] = {"gives_out_at": asyncio.run(limit(server))}
            else:
                runs[database] = asyncio.run(whole_school(server))
    print(json.dumps(runs if options.to_the_limit else _worst(runs) | runs))


def _worst(runs: dict[str, Any]) -> dict[str, Any]:
    return {
        "pupils": min(run["pupils"] for run in runs.values()),
        "errors": sum(run["errors"] for run in runs.values()),
        "lost": sum(run["lost"] for run in runs.values()),
        "p95_ratio": max(run["p95_ratio"] for run in runs.values()),
    }


if __name__ == "__main__":
    main()
