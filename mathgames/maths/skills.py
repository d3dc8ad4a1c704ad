"""The skills that pupils practise and reports name."""

from msgspec import Struct

from mathgames.maths.phrases import gettext_noop

WITHIN_20 = "add-within-20"
NO_CARRY = "add-no-carry"
CARRY = "add-with-carry"
MANY = "add-many"
WITHIN_1000 = "add-within-1000"
CHANGE = "change"
MONEY = "money"
TABLES = "tables"
ORDERING = "ordering"
DOUBLING = "double-and-add"


class Skill(Struct, frozen=True):
    """Its codes name the nearest curriculum statements. Its harder levels can go beyond them."""

    key: str
    name: str
    child_name: str
    example: str
    england: tuple[str, ...]  # ready-to-progress criteria
    common_core: tuple[str, ...]
    lowest_level: int
    highest_level: int


_SKILLS = (
    Skill(
        key=WITHIN_20,
        name=gettext_noop("Add within 20, bridging ten"),
        child_name=gettext_noop("Adding up to 20"),
        example="8 + 7",
        england=("2AS-1", "3NF-1"),
        common_core=("2.OA.B.2",),
        lowest_level=1,
        highest_level=3,
    ),
    Skill(
        key=NO_CARRY,
        name=gettext_noop("Add two-digit numbers, no carry"),
        child_name=gettext_noop("Adding tens and ones"),
        example="62 + 37",
        england=("2AS-4",),
        common_core=("2.NBT.B.5",),
        lowest_level=2,
        highest_level=4,
    ),
    Skill(
        key=CARRY,
        name=gettext_noop("Add two-digit numbers, with a carry"),
        child_name=gettext_noop("Making a new ten"),
        example="48 + 37",
        england=("2AS-4",),
        common_core=("2.NBT.B.5",),
        lowest_level=3,
        highest_level=6,
    ),
    Skill(
        key=MANY,
        name=gettext_noop("Add three or more numbers"),
        child_name=gettext_noop("Adding lots of numbers"),
        example="62 + 37 + 16",
        england=(),
        common_core=("2.NBT.B.6",),
        lowest_level=2,
        highest_level=10,
    ),
    Skill(
        key=WITHIN_1000,
        name=gettext_noop("Add within 1,000"),
        child_name=gettext_noop("Adding hundreds"),
        example="348 + 275",
        england=(),
        common_core=("3.NBT.A.2",),
        lowest_level=3,
        highest_level=7,
    ),
    Skill(
        key=CHANGE,
        name=gettext_noop("Give change"),
        child_name=gettext_noop("Giving change"),
        example="100 − 63",
        england=("3AS-1",),
        common_core=("2.NBT.B.5", "3.NBT.A.2"),
        lowest_level=1,
        highest_level=7,
    ),
    Skill(
        key=MONEY,
        name=gettext_noop("Money with two decimals"),
        child_name=gettext_noop("Real money"),
        example="3.45 + 2.80",
        england=(),
        common_core=("4.MD.A.2",),
        lowest_level=4,
        highest_level=10,
    ),
    Skill(
        key=TABLES,
        name=gettext_noop("Multiply and share within the tables"),
        child_name=gettext_noop("Times tables and sharing"),
        example="6 × 7",
        england=("3NF-2", "4NF-1"),
        common_core=("3.OA.C.7",),
        lowest_level=2,
        highest_level=6,
    ),
    Skill(
        key=ORDERING,
        name=gettext_noop("Compare and order three-digit numbers"),
        child_name=gettext_noop("Putting numbers in order"),
        example="761, 716, 671",
        england=("3NPV-3",),
        common_core=("2.NBT.A.4",),
        lowest_level=1,
        highest_level=5,
    ),
    Skill(
        key=DOUBLING,
        name=gettext_noop("Double and add"),
        child_name=gettext_noop("Doubling"),
        example="2 × 7 + 8",
        england=(),
        common_core=("2.OA.B.2",),
        lowest_level=1,
        highest_level=7,
    ),
)

SKILLS: dict[str, Skill] = {skill.key: skill for skill in _SKILLS}
