from rules.emberwatch.book import Book
from rules.emberwatch.wealth.items import CarriedItem, HiddenProperty, Item
from tests.fixtures.cast import decided, played, solo_table, state_of


def ring(*secrets):
    return Item(key="ring", name="Ring", kind="magic", hidden=tuple(HiddenProperty(text=text) for text in secrets))


def test_an_update_that_reorders_secrets_gives_none_away():
    brin = state_of("brin", items=(CarriedItem(id=1, item=ring("Glows", "Cursed"), identified=1),))
    table = solo_table(book=Book(items={"ring": ring("Cursed", "Whispers", "Glows")}))
    brin = played(brin, table, type="update_item", item=1)
    (carried,) = brin.items
    assert [secret.text for secret in carried.item.hidden[: carried.identified]] == ["Glows"]
    assert len(carried.item.hidden) == 3
    assert decided(brin, table, type="update_item", item=1).code == "no_update"
