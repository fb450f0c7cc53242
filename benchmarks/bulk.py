"""Long ledgers and crowded databases, made by copying real rows inside the database."""

from django.db import connection, transaction

from campaigns.models import Member
from characters.models import Character

# Far above any id that the databases hand out.
FIRST_ID = 10_000_000
PARTY = 5


def _copy(row, count, **columns):
    """Insert `count` copies of a row. `columns` overrides values with SQL in terms of `i`, which counts from 0."""
    quote, table = connection.ops.quote_name, row._meta.db_table
    fields = [field.column for field in row._meta.concrete_fields if field.column != "id" or "id" in columns]
    values = ", ".join(columns.get(name, f"original.{quote(name)}") for name in fields)
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({', '.join(map(quote, fields))}) "
            "WITH RECURSIVE copies(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM copies WHERE i + 1 < %s) "
            f"SELECT {values} FROM copies, {table} original WHERE original.id = %s",
            [count, row.pk],
        )


def _analyze():
    """Vacuum and checkpoint PostgreSQL now, or it would do so in the middle of the timing."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
            cursor.execute("CHECKPOINT")


def lengthen(players, lines):
    """Add `lines` lines to each player's ledger, by repeating a wound and its healing."""
    for player in players:
        ledger = player.do({"type": "lose_hp", "amount": 1}, {"type": "heal", "amount": 1}).seat.ledger
        for entry in ledger.entries.filter(number__gt=ledger.length - 2):
            _copy(entry, lines // 2, number=f"{entry.number + 2} + 2 * i")
        ledger.length += lines
        ledger.save()
    _analyze()


def crowd(player, characters):
    """Adds copies of a new character: each with an owner and a ledger, five to a campaign."""
    character = Character.objects.get(pk=player.character)
    own, campaign = f"{FIRST_ID} + i", f"'c' || (i / {PARTY})"
    with transaction.atomic():
        _copy(character.owner, characters, id=own, username="'copy' || i")
        _copy(character.campaign, characters // PARTY, id="'c' || i", invite="'c' || i")
        _copy(Member.objects.get(user=character.owner), characters, id="'c' || i", user_id=own, campaign_id=campaign)
        _copy(character.ledger, characters, id=own)
        _copy(character.ledger.entries.get(), characters, ledger_id=own, actor_id=own)
        _copy(character, characters, id="'c' || i", owner_id=own, ledger_id=own, campaign_id=campaign)
    _analyze()
