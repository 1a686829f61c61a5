from django.db import models

from campaigns import limits
from campaigns.models import Campaign
from ships.models.fleet import Officer, Ship
from ships.models.standing import CACHED, CachedStanding


class Kind(models.TextChoices):
    COMMISSION = "commission", "Commissioning"
    RECOMMISSION = "recommission", "Recommissioning"
    OPENING = "opening", "Opening balance"
    SHAKEDOWN = "shakedown", "Shakedown"
    JANUARY = "january", "Second January"
    EVENT = "event", "Event"
    TEST = "test", "Test"
    BATTLE = "battle", "Fleet Battle"
    WARGAME = "wargame", "War Game"
    REPLACEMENTS = "replacements", "Replacements"
    COMMAND = "command", "Change of command"
    PROMOTION = "promotion", "Promotion"
    STATUS = "status", "Change of status"
    FACTION = "faction", "Change of faction"
    ADJUSTMENT = "adjustment", "Adjustment"
    IMPORT = "import", "Import"
    TURN = "turn", "Fleet turn"
    CALENDAR = "calendar", "Calendar"
    VOID = "void", "Void"


class State(models.TextChoices):
    LIVE = "live"
    VOIDED = "voided"
    REPLACED = "replaced"
    """A version of a record that is not its current one."""


class Record(models.Model):
    """One thing that a GM did."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="records", db_index=False)
    kind = models.CharField(max_length=12, choices=Kind)
    state = models.CharField(max_length=8, choices=State, default=State.LIVE)
    date = models.DateField(null=True)
    sequence = models.PositiveIntegerField()
    """Its place among the records of one game day. An amendment keeps the original's."""
    size = models.PositiveIntegerField(default=0)
    """How many entries it has, hidden ships' included."""
    author = models.CharField(max_length=150)
    created = models.DateTimeField(auto_now_add=True)

    original = models.ForeignKey("self", models.PROTECT, null=True, related_name="amendments")
    aftermath = models.BooleanField(default=False)
    """An amendment that only adds what followed an Event, and so is not shown as a correction."""
    voids = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    subject = models.ForeignKey("self", models.PROTECT, null=True, related_name="void_records")
    """For a void: the record with entries at the end of its chain of `voids`."""
    voided_by = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    repeats = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    """For an original that posts afresh what was voided: the first posting of it."""

    title = models.CharField(max_length=limits.TITLE, blank=True)
    reason = models.CharField(max_length=limits.TITLE, blank=True)
    link = models.CharField(max_length=limits.LINK, blank=True)
    story = models.TextField(blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "id"], name="record_by_id"),
            models.Index(fields=["campaign", "kind", "id"], name="record_by_kind"),
            models.Index(fields=["campaign", "date", "sequence"], name="record_by_date"),
            models.Index(fields=["campaign", "sequence"], name="record_by_sequence"),
        ]

    def __str__(self) -> str:
        return self.title or Kind(self.kind).label

    @property
    def root_id(self) -> int:
        return self.original_id or self.pk

    def versions(self) -> models.QuerySet["Record"]:
        """The original and every amendment of it, oldest first."""
        return Record.objects.filter(models.Q(pk=self.root_id) | models.Q(original=self.root_id)).order_by(
            "pk"
        )


class Entry(CachedStanding):
    """What one record did to one ship, and her standing after it. A January gain has no record."""

    ARCHIVE_IDS = ("inputs", "facts", "dice")
    ORDER = ("date", "sequence", "position")
    NEWEST_FIRST = tuple(f"-{column}" for column in ORDER)

    ship = models.ForeignKey(Ship, models.PROTECT, related_name="entries", db_index=False)
    record = models.ForeignKey(Record, models.PROTECT, null=True, related_name="entries", db_index=False)
    kind = models.CharField(max_length=12, choices=Kind)
    state = models.CharField(max_length=8, choices=State, default=State.LIVE)
    date = models.DateField()
    sequence = models.PositiveIntegerField(default=0)
    position = models.PositiveIntegerField(default=0)
    officer = models.ForeignKey(Officer, models.PROTECT, null=True, related_name="entries", db_index=False)

    crew_before = models.PositiveSmallIntegerField(null=True)
    command_before = models.PositiveSmallIntegerField(null=True)
    commander_before = models.ForeignKey(Officer, models.DO_NOTHING, null=True, **CACHED)
    doubt = models.SmallIntegerField(null=True)
    """The target that this Test would have now, where that would turn its outcome."""

    title = models.CharField(max_length=limits.TITLE, blank=True)
    story = models.TextField(blank=True)
    inputs = models.JSONField(null=True)
    facts = models.JSONField(null=True)
    dice = models.JSONField(null=True)

    class Meta(CachedStanding.Meta):
        verbose_name_plural = "entries"
        indexes = [
            models.Index(fields=["ship", "date", "sequence", "position", "state"], name="entry_in_ledger"),
            models.Index(
                fields=["record", "position"],
                condition=models.Q(record__isnull=False),
                name="entry_in_record",
            ),
            models.Index(
                fields=["officer"], condition=models.Q(officer__isnull=False), name="entry_of_officer"
            ),
            models.Index(fields=["ship"], condition=models.Q(doubt__isnull=False), name="entry_in_doubt"),
        ]
        constraints = [
            *CachedStanding.Meta.constraints,
            models.UniqueConstraint(
                fields=["ship", "date"], condition=models.Q(record__isnull=True), name="one_january_a_year"
            ),
            models.CheckConstraint(
                condition=models.Q(kind="january", record__isnull=True)
                | (~models.Q(kind="january") & models.Q(record__isnull=False)),
                name="only_januaries_lack_a_record",
            ),
        ]

    def __str__(self) -> str:
        return f"{Kind(self.kind).label} of {self.date}"


class Shift(models.Model):
    """A ship's figures on the day of a correction, before it and after."""

    record = models.ForeignKey(Record, models.PROTECT, related_name="shifts")
    ship = models.ForeignKey(Ship, models.PROTECT, related_name="+", db_index=False)
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"Shift {self.pk}"
