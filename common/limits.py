"""The limits that a host can set, with EMBERWATCH_LIMIT_<NAME>. docs/hosting.md lists them, and the fixed ones."""

from dataclasses import dataclass

from django.conf import settings
from django.core.cache import cache

from rules.values import Refusal, Refused

MB = 1024 * 1024
MINUTE = 60
HOUR = 60 * MINUTE


class TooLarge(Refused):
    """A refusal because a size limit was passed, answered with a 413."""


class TooOften(Refused):
    """A refusal because a rate limit was passed, answered with a 429."""

    def __init__(self, refusal: Refusal, retry_after: int) -> None:
        super().__init__(refusal)
        self.retry_after = retry_after


@dataclass(frozen=True)
class Limit:
    name: str
    default: int
    sentence: str

    @property
    def variable(self) -> str:
        return f"EMBERWATCH_LIMIT_{self.name.upper()}"

    @property
    def most(self) -> int:
        return settings.LIMITS.get(self.name, self.default)

    @property
    def refusal(self) -> Refusal:
        return Refusal("limit", self.sentence.format(most=f"{self.most:,}"))


class Count(Limit):
    def check(self, existing: int, adding: int = 1) -> None:
        if existing + adding > self.most:
            raise Refused(self.refusal)


class Size(Limit):
    """A limit on size, in megabytes."""

    @property
    def most_bytes(self) -> int:
        return self.most * MB

    def check(self, size_in_bytes: int) -> None:
        if size_in_bytes > self.most_bytes:
            raise TooLarge(Refusal("too_large", self.refusal.message))


@dataclass(frozen=True)
class Rate(Limit):
    """A limit on how often something is done.

    It is counted in each process's memory, so that counting costs no write.
    """

    seconds: int

    def spend(self, who: object) -> None:
        key = f"rate:{self.name}:{who}"
        try:
            spent = cache.incr(key)
        except ValueError:  # The first use in a new window.
            spent = 1
            cache.set(key, spent, self.seconds)
        if spent > self.most:
            raise TooOften(self.refusal, self.seconds)


def all_limits() -> list[Limit]:
    return [value for value in globals().values() if isinstance(value, Limit)]


CHARACTERS = Count("characters", 500, "An account can have {most} characters. Delete one for good to make room.")
EMBERFALL_PARTIES = Count("emberfall_parties", 200, "An account can have {most} parties. Delete one for good first.")
EMBERFALL_PLAYERS = Count("emberfall_players", 12, "A party can have {most} invited players, and this one is full.")
EMBERFALL_TALES = Count("emberfall_tales", 20, "An account can have {most} tales. Delete one to make room.")
CAMPAIGNS = Count("campaigns", 200, "An account can run {most} campaigns. Delete one to make room.")
PARTY = Count("party", 60, "A campaign can have {most} characters, and this one is full.")
MEMBERS = Count("members", 100, "A campaign can have {most} members, and this one is full.")
SESSIONS = Count("sessions", 5000, "A campaign can have {most} sessions.")
LEDGER_LINES = Count("ledger_lines", 100_000, "A ledger can have {most} lines, and this one is full.")
APPROVALS = Count("approvals", 50, "A character can have {most} requests waiting for the GM.")
PROMPTS = Count("prompts", 100, "A character can have {most} things waiting for an answer. Clear some first.")
GOALS = Count("goals", 40, "A plan can have {most} goals. Remove one to make room.")
STASH = Count("stash", 500, "A party’s stash can hold {most} things. Take some out first.")
STAT_BLOCKS = Count("stat_blocks", 300, "A campaign can keep {most} stat blocks. Delete one to make room.")
PREPARED = Count("prepared", 200, "A campaign can keep {most} prepared encounters.")
NOTE_PAGES = Count("note_pages", 500, "A campaign can keep {most} pages of notes.")
ENEMIES = Count("enemies", 60, "An encounter can have {most} enemies and allies. Remove some first.")
INCOMING = Count("incoming", 30, "An enemy can have {most} hits and spells waiting. The GM must settle some first.")
PASSAGE = Count("passage", 50_000, "A note can have {most} characters. Shorten it and save again.")
HOOK = Count("hook", 5000, "Each part of a Hook can have {most} characters. Shorten it and save again.")
TOKENS = Count("tokens", 500, "An account can have {most} API tokens. Revoke one to make room.")
SPELLS = Count("spells", 200, "A spellbook holds {most} spells. Delete one to make room.")
ROLLS = Count("rolls", 5000, "A roll log keeps its latest {most} rolls.")
KEPT_REPLIES = Count("kept_replies", 500, "A character keeps its latest {most} API replies for retries.")
ROLL_CALLS = Count("roll_calls", 10, "The party can be asked for {most} rolls at once. Close one first.")
DISCORD_QUEUE = Count("discord_queue", 500, "More than {most} messages were waiting for Discord, so some were dropped.")
STREAMS = Count("streams", 100, "An account can have {most} live connections open. Close some tabs.")
LIBRARY = Count("library", 20_000, "A library can hold {most} Talents, and as many items. Delete some to make room.")
BANS = Count("bans", 5000, "A campaign can ban {most} entries. Lift a ban to make room.")
TABLE_ROWS = Count("table_rows", 50_000, "A table can have at most {most} rows. Import it in parts.")
PASTE_LINES = Count("paste_lines", 100_000, "A paste can have at most {most} lines. Import it in parts.")
PASTE_MARKS = Count(
    "paste_marks",
    50_000,
    "A Markdown list can have at most {most} marks, such as stars and brackets. Import it in parts.",
)
REPLAYED_LINES = Count("replayed_lines", 200_000, "A file’s undos may replay {most} lines in all.")
MEGAPIXELS = Count("megapixels", 64, "A portrait can have at most {most} megapixels.")
CARD_LETTERS = Count("card_letters", 400_000, "Cards can hold {most} letters in all. Shorten the longest texts.")
FORECASTS = Count("forecasts", 1, "The server plays {most} forecast at a time. More wait their turn.")
FORECASTS_WAITING = Count("forecasts_waiting", 6, "{most} forecasts are already waiting. Try again in a moment.")
JOBS = Count("jobs", 2, "The server makes {most} PDFs or portraits at once. More wait their turn.")
JOBS_WAITING = Count("jobs_waiting", 10, "{most} PDFs or portraits are already waiting. Try again in a moment.")
JOB_SECONDS = Count("job_seconds", 60, "A PDF or portrait may take {most} seconds to make. This one is too large.")

JOB_MEMORY = Size("job_memory", 768, "A PDF or portrait may take {most} MB of memory to make. This one is too large.")
REQUEST = Size("request", 2, "A request with no file can be at most {most} MB.")
TALENTS_FILE = Size("talents_file", 2, "A Talents file can be at most {most} MB.")
PACK = Size("pack", 20, "A pack can be at most {most} MB.")
CHARACTER_FILE = Size("character_file", 20, "A character file can be at most {most} MB.")
PORTRAIT = Size("portrait", 10, "A portrait can be at most {most} MB.")

REQUESTS = Rate("requests", 20_000, "That is more than {most} requests in a minute. Wait a minute.", MINUTE)
SIGN_UPS = Rate("sign_ups", 500, "This network has made {most} accounts in an hour. Try again later.", HOUR)
SIGN_INS = Rate("sign_ins", 300, "This network has tried {most} passwords in a minute. Wait a minute.", MINUTE)
RESET_MAILS = Rate("reset_mails", 20, "This network has asked for {most} mails in an hour. Try again later.", HOUR)
DISCORD_TESTS = Rate("discord_tests", 20, "That is more than {most} test messages in a minute. Wait a minute.", MINUTE)
GUESTS = Rate("guests", 500, "This network has started {most} guests in an hour. Sign in, or try again later.", HOUR)
