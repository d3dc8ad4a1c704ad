from typing import ClassVar

from django.db import connection, models


class Tally(models.Model):
    count = models.IntegerField(default=0)

    objects: ClassVar["models.Manager[Tally]"]

    class Meta:
        managed = False

    def __str__(self) -> str:
        return str(self.count)


class Entry(models.Model):
    tally = models.ForeignKey(Tally, models.DO_NOTHING)
    text = models.CharField(max_length=40)

    objects: ClassVar["models.Manager[Entry]"]

    class Meta:
        managed = False

    def __str__(self) -> str:
        return self.text


def make_tables(tallies: int) -> None:
    with connection.schema_editor() as editor:
        editor.create_model(Tally)
        editor.create_model(Entry)
    Tally.objects.bulk_create(Tally(pk=number) for number in range(tallies))
