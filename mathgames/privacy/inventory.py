"""All that the database holds, and why. A test fails if a model or a field is missing here."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Holding:
    title: "StrOrPromise"
    what: "StrOrPromise"
    why: "StrOrPromise"
    until: "StrOrPromise"
    fields: dict[str, str]  # by model, apart from a plain `id`


_FOR_THE_PERIOD = _("For the school’s retention period.")
_WITH_THE_PUPIL = _("As long as the pupil’s record.")

HOLDINGS = [
    Holding(
        _("Pupils"),
        _(
            "Name, classes, groups, year group, language, and needs such as extra time. "
            "The school’s own pupil number, their school account and any former name, "
            "in a form that cannot be read back."
        ),
        _("So that teachers know whose work it is, and games suit each child."),
        _("Until the pupil has had no class for the school’s retention period."),
        {
            "classrooms.Pupil": "school classrooms first_name last_name extra_time timer "
            "larger_text read_aloud language roster_key secret card_digest hamster outfits "
            "namesake_number shares_full_name card_is_outdated gone_at merged_into former_names "
            "own_year next_button high_contrast picture_mode wants_sounds",
            "classrooms.Group": "classroom name pupils",
            "openid.PupilAccount": "pupil digest card_digest",
            "privacy.Leaver": "pupil since",
        },
    ),
    Holding(
        _("Answers"),
        _("Each question, the answer given, when and how quickly, and totals for each week."),
        _("To show progress, and to find who needs help with what."),
        _FOR_THE_PERIOD,
        {
            "play.Attempt": "pupil match assignment game mode skill question difficulty answer "
            "outcome is_right mistake milliseconds rating nuts check_up at day fact input "
            "is_time_doubted copies",
            "play.PastMemory": "pupil edition memory attempts id_sum last_id last_at last_day",
            "play.StoredMemory": "pupil edition memory attempts id_sum last_id last_at last_day",
            "reports.StoredWeek": "pupil first_day edition attempts id_sum last_id summary parts",
            "reports.StoredEvidence": "pupil made_on weeks",
        },
    ),
    Holding(
        _("Levels and rewards"),
        _(
            "An estimate of each pupil’s skills, their berries, their hamster, their town, "
            "and what they bought or won."
        ),
        _("To choose questions that are neither too easy nor too hard, and to reward effort."),
        _WITH_THE_PUPIL,
        {
            "play.Profile": "pupil ratings nuts relearning",
            "play.KeptTill": "pupil",
            "play.Belonging": "pupil key",
            "play.Keepsakes": "pupil cards windows shops on_show",
        },
    ),
    Holding(
        _("Games"),
        _("Who sat where, each move, the score, and when a player was last connected."),
        _("So that a game goes on after a lost connection, and no move counts twice."),
        _(
            "For the school’s retention period. The list of moves goes 30 days after the game, "
            "and a teacher’s trial game after a day."
        ),
        {
            "play.Match": "school game mode assignment class_game previewer choices rules_version "
            "seed state version digests started_at clock_zero paused_at interrupted_at "
            "due_at finished_at closed_at guardian",
            "play.Seat": "match number pupil",
            "play.LoggedMove": "match seat key action values clock",
            "play.Score": "match length points",
            "play.ClassGame": "classroom game mode host options strength computers in_shifts "
            "version opened_at last_round_at is_winding_up paused_at ended_at",
            "play.Entrant": "class_game pupil table seen_at is_away",
        },
    ),
    Holding(
        _("Family matches"),
        _("An estimate of a parent’s level and pace in the game."),
        _("So that their child can honestly win."),
        _("As long as the parent’s record."),
        {"play.GuardianProfile": "guardian ratings"},
    ),
    Holding(
        _("Assignments"),
        _("What was set, for whom, and when it is due."),
        _("So that pupils know what to practise, and teachers see who has done it."),
        _FOR_THE_PERIOD,
        {
            "play.Assignment": "classroom game mode audience group pupils skill level target "
            "wallet computers strength goal amount days accuracy starts_on due_on series "
            "created_at withdrawn_at is_follow_up own_title note skills tables operations sums "
            "checks_year",
            "play.ClassGoal": "classroom prize days saved started_on",
            "plans.Plan": "classroom school_year terms minutes days follows",
            "play.Recipient": "assignment pupil joined_on left_on keeps_tick",
        },
    ),
    Holding(
        _("Reports"),
        _("Reports for parents, teachers’ comments, and which summaries teachers were sent."),
        _("So that parents can read past reports, and nobody gets one twice."),
        _FOR_THE_PERIOD,
        {
            "reports.Report": "guardianship first_day weeks mail made_at content pdf outdated_at",
            "reports.TermReport": "classroom first_day weeks title asked_at due_at pages_done "
            "has_failed made_at pdf starts_on ends_on outdated_at",
            "reports.TermPage": "term_report pupil comment left_on",
            "reports.Digest": "classroom teacher first_day mail outdated_at",
        },
    ),
    Holding(
        _("Parents and guardians"),
        _("E-mail address, language, their children, and how often they want mail."),
        _("To let them see their own children’s progress, and nobody else’s."),
        _(
            "Until their last child is erased, or their access is withdrawn. The audit log keeps "
            "the address, and a withdrawal is remembered for as long as the child’s record."
        ),
        {
            "classrooms.Guardian": "school email language secret",
            "classrooms.Guardianship": "guardian pupil secret letter_digest invited_at mailed_at "
            "accepted_at household",
            "classrooms.Withdrawal": "pupil address_digest",
            "reports.Subscription": "guardian teacher frequency",
        },
    ),
    Holding(
        _("E-mails"),
        _("Each e-mail’s address and text, which pupils it names, and whether it was delivered."),
        _("To try again if sending fails, and to show teachers what did not arrive."),
        _("For 60 days."),
        {
            "mail.Mail": "school guardian token to subject text html headers status created_at "
            "is_prompt due_at tries sent_at was_saved_as_file reason trouble",
            "reports.Mention": "pupil mail",
        },
    ),
    Holding(
        _("Staff"),
        _(
            "Name, e-mail address, role and last sign-in. Their password, in a form that cannot "
            "be read back, or their account at the school’s sign-in service."
        ),
        _("To sign them in, and to show them only their own classes."),
        _("Until they have been removed for the school’s retention period."),
        {
            "classrooms.User": "school email name role is_active secret password last_login",
            "openid.Identity": "staff issuer subject",
        },
    ),
    Holding(
        _("The school and its classes"),
        _("Names, settings, teachers, terms, holidays, what is expected, and each class’s totals."),
        _("To run lessons and to time reports."),
        _("Until the school is erased. An archived class stays for the retention period."),
        {
            "classrooms.School": "name locale currency time_zone retention_years is_simulated "
            "erased_at shows_parents_gaps allows_practice_here allows_family_matches",
            "classrooms.Classroom": "school name code teachers shows_names allows_own_tables "
            "year opened_skills held_skills archived_at gone_at",
            "reports.Holiday": "school first_day last_day",
            "reports.ExpectedSkills": "classroom skills terms",
            "reports.TermDates": "school school_year number first_day last_day",
            "reports.YearList": "school year terms",
            "reports.StoredClassTerm": "classroom term basis answers counted_at figures",
        },
    ),
    Holding(
        _("Signing in"),
        _(
            "Who is signed in on which browser, spare codes, cover passes, and counts of wrong "
            "guesses. Network addresses are kept only in a form that cannot be read back."
        ),
        _("To keep people signed in, and to stop others from guessing their way in."),
        _("Until a day or two after they stop working."),
        {
            "sessions.Session": "session_key session_data expire_date",
            "classrooms.SpareCode": "pupil code_digest expires_at cover",
            "classrooms.CoverPass": "classroom days secret code_digest",
            "classrooms.Throttle": "key forgiven_at",
        },
    ),
    Holding(
        _("Audit log"),
        _("Which member of staff exported or erased data, or changed who has access, and when."),
        _("So that the school can check how children’s data was handled."),
        _("For the school’s retention period. Of an erased pupil, only a number stays."),
        {
            "classrooms.AuditEntry": "school at agent staff deed pupil pupil_number address "
            "colleague class_name other_pupil other_pupil_number details"
        },
    ),
    Holding(
        _("The server"),
        _("When its parts last ran, and lists of its own tables. Nothing about any person."),
        _("To notice when something has stopped."),
        _("As long as Mathgames is installed."),
        {
            "server.KnownKey": "of fingerprint",
            "classrooms.ImportTurn": "school holder renewed_at",
            "server.ErasedSchool": "at backups",
            "privacy.LastRetention": "at",
            "privacy.RetentionWatch": "school trusted_at clock_fell_back cleared_up_to has_told",
            "server.Heartbeat": "of at",
            "play.Pulse": "at",
            "demo.Simulation": "school began_on played_until",
            "contenttypes.ContentType": "app_label model",
            "auth.Permission": "name content_type codename",
            "auth.Group": "name permissions",
        },
    ),
]
