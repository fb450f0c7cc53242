from rules.emberwatch.actions.updates import UpdateTalent
from rules.emberwatch.book import Book
from rules.emberwatch.combat.collapse import check_collapse
from rules.emberwatch.combat.wounds import Wounds
from rules.emberwatch.talents.talent import TakenTalent, Talent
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


def test_a_talent_update_that_would_kill_warns_first():
    hale = Talent(key="hale", name="Hale", source="homebrew", modifiers=[{"stat": "hp", "amount": 30}])
    state = state_of("brin", talents=(TakenTalent(talent=hale),), wounds=Wounds(damage=45))
    update, table = UpdateTalent(talent="hale"), solo_table(book=Book(talents={"hale": hale.but(modifiers=())}))
    assert "would leave them dead at -25 HP" in check_collapse(state, update, update.decide(state, table)).message
