"""The fixed lists that the compendium shows beside Talents and gear."""

from dataclasses import dataclass

from compendium.keys import folded
from compendium.search import Query
from rules.emberwatch.combat.conditions import CONDITIONS, ConditionKind
from rules.emberwatch.definitions import CATEGORIES, DAMAGE_TYPES, PLAY, SKILLS, Skill
from rules.emberwatch.magic.components import COMPONENTS, Component
from rules.emberwatch.rule_cards import RULE_CARDS, RuleCard


@dataclass(frozen=True)
class Article:
    key: str
    name: str
    type: str
    text: str
    facts: tuple[str, ...] = ()
    # Other words that find it, and the keys of related articles.
    also: str = ""
    see: tuple[str, ...] = ()


@dataclass(frozen=True)
class Section:
    key: str
    title: str
    articles: tuple[Article, ...]

    @property
    def types(self) -> list[str]:
        return [*dict.fromkeys(article.type for article in self.articles if article.type)]


def look_up(section: Section, query: Query) -> list[Article]:
    """Find a section's articles that hold every word searched for. Matches in the name come first."""

    def holds_words(*texts: str) -> bool:
        text = folded(" ".join(texts))
        return all(word in text for word in query.words)

    found = [
        each
        for each in section.articles
        if query.type.casefold() in ("", each.type.casefold())
        and holds_words(each.name, each.type, each.text, each.also, *each.facts)
    ]
    return sorted(found, key=lambda each: (not holds_words(each.name), not holds_words(each.name, each.also)))


def _rule(card: RuleCard) -> Article:
    return Article(card.key, card.name, card.chapter, card.text, also=card.also, see=card.see)


def _skill(skill: Skill) -> Article:
    category = CATEGORIES[skill.category]
    facts = [f"Starts at Rank {category.start_rank}", f"{category.xp_per_rank} XP × the new rank"]
    if skill.damage:
        first, second = (DAMAGE_TYPES[key].name for key in skill.damage)
        facts.append(f"{first} damage, and {second} from Rank {PLAY.secondary_damage_rank}")
    return Article(skill.key, skill.name, category.name, skill.help, tuple(facts))


def _condition(condition: ConditionKind) -> Article:
    tone = "Helpful" if condition.boon else "Harmful"
    return Article(condition.key, condition.name, tone, condition.help, see=("conditions", "contested-resistance"))


def _component(component: Component) -> Article:
    costs = [f"{feet} ft: Cost {cost}" for feet, cost in component.sizes.items()]
    tiers = [f"Potency {potency}: {text}" for potency, text in component.tiers.items()]
    text = f"{component.help} {component.contest}".strip()
    facts = (*(costs or [f"Cost {component.cost}"]), *tiers)
    return Article(component.key, component.name, component.kind.title(), text, facts)


SECTIONS = {
    section.key: section
    for section in (
        Section("rules", "Rules", tuple(map(_rule, RULE_CARDS.values()))),
        Section("skills", "Skills", tuple(map(_skill, SKILLS.values()))),
        Section("conditions", "Conditions", tuple(map(_condition, CONDITIONS.values()))),
        Section("components", "Spell components", tuple(map(_component, COMPONENTS.values()))),
    )
}
ARTICLES = {article.key: article for section in SECTIONS.values() for article in section.articles}
