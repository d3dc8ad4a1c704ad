import pytest
from django.apps import apps
from django.utils import timezone

from classrooms import actions, guardians, merging
from classrooms.models import Pupil
from mathgames.play.models import Belonging
from tests.classrooms.steps import url, use_card, visitor


@pytest.fixture
def double(teacher):
    return actions.add_pupils(actions.make_classroom(teacher, "Club"), [("Ada", "L")])[0]


def test_a_merge_keeps_the_classes_groups_needs_and_history_of_both(
    as_teacher, classroom, pupil, double
):
    classroom.pupils.add(double)
    classroom.groups.create(name="Acorns").pupils.add(double)
    Pupil.objects.filter(pk=double.pk).update(extra_time=50, roster_key="from the office")
    for owner, key in [(pupil, "rug"), (double, "rug"), (double, "lamp")]:
        Belonging.objects.create(pupil=owner, key=key)
    as_teacher.post(url("pupil-merge", pupil), {"dropped": double.pk, "is_sure": "on"})
    kept = visitor(use_card(pupil)).pupil
    assert {one.name for one in kept.classrooms.all()} == {"Robins", "Club"}
    assert (kept.last_name, kept.extra_time, kept.groups.get().name) == ("Lund", 50, "Acorns")
    assert kept.roster_key == "from the office"  # or the next import would add the double again
    assert sorted(kept.belongings.values_list("key", flat=True)) == ["lamp", "rug"]
    assert not Pupil.objects.filter(pk=double.pk).exists()


def test_no_guardian_loses_access_in_a_merge(pupil, double):
    guardians.invite(pupil, "mum@example.org", send=False)
    for email in ("mum@example.org", "dad@example.org"):
        guardians.invite(double, email, send=False)
    double.guardianships.update(accepted_at=timezone.now())
    merging.merge(pupil, double)
    assert pupil.guardianships.exclude(accepted_at=None).count() == 2


def test_apps_combine_their_rows_first_and_a_failure_changes_nothing(pupil, double, monkeypatch):
    def combine(kept, dropped):
        dropped.classrooms.clear()
        raise RuntimeError(f"{kept} from {dropped}")

    monkeypatch.setattr(apps.get_app_config("mail"), "merge_pupils", combine, raising=False)
    with pytest.raises(RuntimeError, match="Ada Lund from Ada L"):
        merging.merge(pupil, double)
    assert double.classrooms.get().name == "Club"


def test_a_merge_takes_a_tick_and_another_of_the_teachers_own_pupils(
    as_teacher, other_teacher, pupil, double
):
    [unseen] = actions.add_pupils(actions.make_classroom(other_teacher, "Wrens"), [("Flo", "")])
    for dropped, is_sure in [(double, ""), (pupil, "on"), (unseen, "on")]:
        sent = {"dropped": dropped.pk, "is_sure": is_sure}
        assert "errorlist" in as_teacher.post(url("pupil-merge", pupil), sent).text
        assert Pupil.objects.filter(pk=dropped.pk).exists()
