import re

from playwright.sync_api import expect


def test_a_spell_is_composed_saved_and_cast(visit, axe, ann, brin, dice):
    page = visit(ann, f"/characters/{brin.pk}/spells/", phone=True)
    page.locator("#effect-bind input").check()
    page.get_by_role("button", name="Potency: one more").click()
    expect(page.locator("#quote")).to_contain_text("Potency 2 × (Heal 4 + Bind 3) + Ray 2 + Close 3 = 19")
    axe(page)

    drawer = page.locator("#drawer")
    page.get_by_role("button", name="Save").click()
    drawer.get_by_label("Name").fill("Poultice & Vine")
    drawer.get_by_label("Weal", exact=True).check()
    drawer.get_by_role("button", name="Save the spell").click()
    expect(page.locator("#spellbook")).to_contain_text("Weal")

    dice.queue(6, 4, 4, 3, 2, 2, 5, 4)
    page.get_by_role("link", name="Options for Poultice & Vine").click()
    drawer.get_by_role("button", name="Roll Control").click()
    expect(drawer.locator("#verdict")).to_have_text("Lash at Difficulty 19")
    expect(drawer.locator(".total")).to_have_text(["17", "9"])
    expect(drawer).to_contain_text("Spell Twist")
    axe(page)


def test_what_if_adds_its_components_to_the_planner(visit, ann, brin):
    page = visit(ann, f"/characters/{brin.pk}/spells/")
    page.get_by_label("What if").check()
    page.locator("input[name=range][value=far]").check()
    expect(page.locator("#lessons")).to_contain_text("Near Range, Far Range. That takes 30 XP")
    page.get_by_role("button", name="Add to the planner").click()
    expect(page).to_have_url(re.compile("show=plan"))
    expect(page.locator("#main")).to_contain_text("Far Range")
