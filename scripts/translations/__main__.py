"""Update the catalogues from the source, compile them, and list what is left to translate."""

import argparse
import json
import sys
from pathlib import Path

from babel.messages.catalog import Message

from scripts.translations import catalogues
from scripts.translations.checking import faults
from scripts.translations.extracting import marked_strings


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m scripts.translations", description=__doc__)
    parser.add_argument("languages", nargs="*", help="such as `de nl`; all of them if left out")
    parser.add_argument(
        "--merge",
        type=Path,
        metavar="FILE",
        help='take in {"English": "translation", "context|singular": ["one", "many"]}',
    )
    arguments = parser.parse_args()
    if arguments.merge and len(arguments.languages) != 1:
        parser.error("--merge needs exactly one language")
    return arguments


def describe(message: Message, fault: str) -> str:
    english = [catalogues.key_of(message), *catalogues.forms(message.id)[1:]]
    quoted = " / ".join(json.dumps(text, ensure_ascii=False) for text in english)
    return " ".join([f"{message.locations[0][0]}: {fault}: {quoted}", *message.auto_comments])


def main() -> int:
    arguments = parse_arguments()
    strings = marked_strings()
    unfinished = False
    for language in arguments.languages or catalogues.translated_languages():
        catalogue = catalogues.read(language)
        catalogues.update(catalogue, strings)
        if arguments.merge:
            for key in catalogues.fill(catalogue, json.loads(arguments.merge.read_bytes())):
                print(f"{language}: skipped, as the source has no {key!r}", file=sys.stderr)
        catalogues.save(language, catalogue)
        found = [describe(*fault) for fault in faults(catalogue, strings)]
        print(*found, f"{language}: {len(found)} of {len(strings)} left to do", sep="\n")
        unfinished |= bool(found)
    return int(unfinished)


if __name__ == "__main__":
    sys.exit(main())
