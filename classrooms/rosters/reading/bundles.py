"""Join the files of a OneRoster, School Data Sync, Clever or Apple School Manager export.

The result is one plain sheet, with a row for each person and class, and is read like any other.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from classrooms.rosters.reading import standing
from classrooms.rosters.reading.cells import MOST_ROWS, Row, Sheet, words
from classrooms.rosters.reading.problems import Refusal, Unreadable

_PEOPLE = ("students", "student", "users")
_CLASSES = ("classes", "sections", "section")
_ENROLMENTS = ("enrollments", "enrolments", "studentenrollment", "studentenrollments", "rosters")
_TIES = ("relationships", "guardianrelationship")
_OTHERS = ("roles", "courses")
_PERSON_ID = ("sourcedid", "sisid", "studentid", "personid", "id")
_MEMBER_ID = ("usersourcedid", "studentid", "sisid", "userid", "id")
_GUARDIANS = {"guardian", "parent", "mother", "father"}  # not a relative, an aide or a doctor
_HEADINGS = [
    *("Student ID", "First name", "Last name", "Preferred first name", "Preferred last name"),
    *("Class name", "Role", "Status", "Guardian e-mail"),
]


@dataclass(frozen=True)
class _Record:
    number: int
    values: dict[str, str]

    def get(self, *names: str) -> str:
        return next((self.values[name] for name in names if self.values.get(name)), "")

    @property
    def is_current(self) -> bool:
        return self.get("status").lower() not in {"tobedeleted", "inactive"}


def is_bundle(stems: list[str]) -> bool:
    kinds = {_key(stem) for stem in stems}
    linking = {*_CLASSES, *_ENROLMENTS, *_TIES, "roles", "manifest"}
    return bool(kinds & set(_PEOPLE) and kinds & linking) or bool(kinds & set(_ENROLMENTS))


def is_needed(stem: str) -> bool:
    return _key(stem) in {*_PEOPLE, *_CLASSES, *_ENROLMENTS, *_TIES, *_OTHERS}


def join(sheets: list[Sheet]) -> Sheet:
    files: dict[str, list[_Record]] = defaultdict(list)
    for sheet in sheets:
        files[_key(sheet.name)] += _records(sheet)
    kind = next((kind for kind in _PEOPLE if files[kind]), None)
    if kind is None:
        raise Unreadable(Refusal.MISSING_FILE, file="users.csv")
    people = files[kind]
    if len({person.get(*_PERSON_ID) for person in people}) > MOST_ROWS:
        raise Unreadable(Refusal.TOO_MANY_ROWS)
    classes, roles = _classes_by_person(files), _roles_by_person(files)
    emails = _guardian_emails(people, files, roles)
    rows = [Row(1, _HEADINGS)]
    for person in people:
        key = person.get(*_PERSON_ID)
        role = person.get("role") or roles.get(key) or ("" if kind == "users" else "student")
        names = [
            person.get("givenname", "firstname"),
            person.get("familyname", "lastname"),
            person.get("preferredgivenname", "preferredfirstname"),
            person.get("preferredfamilyname", "preferredlastname"),
        ]
        status = (
            "disabled" if person.get("enableduser").lower() == "false" else person.get("status")
        )
        contact = person.get("contactemail")
        if contact and standing.is_other_contact(person.values):
            contact = ""
        addresses = " ".join([*emails[key], contact]).strip()
        for name in classes[key] or [""]:
            rows.append(Row(person.number, [key, *names, name, role or "?", status, addresses]))
    return Sheet("", rows)


def _key(text: str) -> str:
    return "".join(words(text))


def _records(sheet: Sheet) -> Iterator[_Record]:
    names = [_key(cell) for cell in sheet.rows[0].cells] if sheet.rows else []
    for row in sheet.rows[1:]:
        yield _Record(row.number, dict(zip(names, row.cells, strict=False)))


def _current(files: dict[str, list[_Record]], *kinds: str) -> list[_Record]:
    return [record for kind in kinds for record in files[kind] if record.is_current]


def _classes_by_person(files: dict[str, list[_Record]]) -> dict[str, list[str]]:
    enrolments = _current(files, *_ENROLMENTS)
    if enrolments and not any(files[kind] for kind in _CLASSES):
        raise Unreadable(Refusal.MISSING_FILE, file="classes.csv")
    names = _class_names(files)
    classes = defaultdict(list)
    for enrolment in enrolments:
        key = enrolment.get("classsourcedid", "sectionid", "sectionsisid", "classid")
        if key in names:
            classes[enrolment.get(*_MEMBER_ID)].append(names[key])
    return classes


def _class_names(files: dict[str, list[_Record]]) -> dict[str, str]:
    """Classes that share a title, such as Maths, get their code or id after it."""
    courses = {course.get("courseid"): course.get("coursename") for course in files["courses"]}
    by_title: dict[str, dict[str, str]] = defaultdict(dict)
    for record in _current(files, *_CLASSES):
        key = record.get("sourcedid", "sectionid", "sisid", "classid", "id")
        title = record.get("title", "sectionname", "name", "classname", "classnumber", "coursename")
        title = title or courses.get(record.get("courseid")) or key
        by_title[title][key] = record.get("classcode", "sectionnumber")
    names = {}
    for title, codes in by_title.items():
        codes_differ = len(set(codes.values()) - {""}) == len(codes)
        for key, code in codes.items():
            suffix = f" ({(code if codes_differ else key)[-12:]})" if len(codes) > 1 else ""
            names[key] = title[: 60 - len(suffix)] + suffix if suffix else title
    return names


def _roles_by_person(files: dict[str, list[_Record]]) -> dict[str, str]:
    roles: dict[str, str] = {}
    for kinds in (_ENROLMENTS, ("roles",)):  # the second overrules the first
        found: dict[str, str] = {}
        for record in _current(files, *kinds):
            key, role = record.get(*_MEMBER_ID), record.get("role")
            if role and (key not in found or role.lower() == "student"):
                found[key] = role
        roles |= found
    for tie in _current(files, *_TIES):
        roles.setdefault(tie.get("relationshipusersourcedid"), tie.get("relationshiprole"))
    return roles


def _guardian_emails(
    people: list[_Record], files: dict[str, list[_Record]], roles: dict[str, str]
) -> dict[str, list[str]]:
    addresses = {p.get(*_PERSON_ID): p.get("email") for p in people if p.is_current}
    roles = roles | {p.get(*_PERSON_ID): p.get("role") for p in people if p.get("role")}
    guardians = {key for key, role in roles.items() if role.lower() in _GUARDIANS}
    emails = defaultdict(list)
    for person in people:  # OneRoster may name the tie from either end
        key = person.get(*_PERSON_ID)
        for agent in re.split(r"[,;\s]+", person.get("agentsourcedids", "agents")):
            for child, adult in ((key, agent), (agent, key)):
                if adult in guardians:
                    emails[child].append(addresses.get(adult, ""))
    for tie in _current(files, *_TIES):
        if (tie.get("relationshiprole", "role") or "parent").lower() in _GUARDIANS:
            address = tie.get("email") or addresses.get(tie.get("relationshipusersourcedid"), "")
            emails[tie.get(*_MEMBER_ID)].append(address)
    return emails
