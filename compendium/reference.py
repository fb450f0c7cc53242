"""The fixed lists that the compendium shows beside Talents and gear."""

from dataclasses import dataclass

from compendium.keys import folded
from compendium.search import Query
from rules.emberwatch.combat.conditions import CONDITIONS, ConditionKind
from rules.emberwatch.definitions import CATEGORIES, DAMAGE_TYPES, PLAY, SKILLS, Skill
from rules.emberwatch.magic.components import COMPONENTS, Component


@dataclass(frozen=True)
class Article:
    key: str
    name: str
    type: str
    text: str
    facts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Section:
    key: str
    title: str
    articles: tuple[Article, ...]

    @property
    def types(self) -> list[str]:
        return [*dict.fromkeys(article.type for article in self.articles if article.type)]


def look_up(section: Section, query: Query) -> list[Article]:
    def fits(article: Article) -> bool:
        text = folded(" ".join((article.name, article.type, article.text, *article.facts)))
        return query.type.casefold() in ("", article.type.casefold()) and all(word in text for word in query.words)

    return [*filter(fits, section.articles)]


def _skill(skill: Skill) -> Article:
    category = CATEGORIES[skill.category]
    facts = [f"Starts at Rank {category.start_rank}", f"{category.xp_per_rank} XP × the new rank"]
    if skill.damage:
        first, second = (DAMAGE_TYPES[key].name for key in skill.damage)
        facts.append(f"{first} damage, and {second} from Rank {PLAY.secondary_damage_rank}")
    return Article(skill.key, skill.name, category.name, skill.help, tuple(facts))


def _condition(condition: ConditionKind) -> Article:
    return Article(condition.key, condition.name, "Helpful" if condition.boon else "Harmful", condition.help)


def _component(component: Component) -> Article:
    costs = [f"{feet} ft: Cost {cost}" for feet, cost in component.sizes.items()]
    tiers = [f"Potency {potency}: {text}" for potency, text in component.tiers.items()]
    text = f"{component.help} {component.contest}".strip()
    facts = (*(costs or [f"Cost {component.cost}"]), *tiers)
    return Article(component.key, component.name, component.kind.title(), text, facts)


SECTIONS = {
    section.key: section
    for section in (
        Section("skills", "Skills", tuple(map(_skill, SKILLS.values()))),
        Section("conditions", "Conditions", tuple(map(_condition, CONDITIONS.values()))),
        Section("components", "Spell components", tuple(map(_component, COMPONENTS.values()))),
    )
}
