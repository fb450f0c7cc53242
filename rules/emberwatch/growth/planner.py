"""The steps from a character to their goals, and how long they will take. Nothing here spends anything."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from statistics import fmean

from rules.emberwatch.actions import Action, Change
from rules.emberwatch.actions.picks import ComponentPicked, PickComponent, PickTalent, TalentPicked
from rules.emberwatch.actions.purchases import Buy, BuyComponent, RaiseKeep, RaiseSkill
from rules.emberwatch.character import Character
from rules.emberwatch.definitions import CORE_SKILLS, GROWTH, MAGIC_SKILLS
from rules.emberwatch.growth.goals import ComponentGoal, Goal, KeepGoal, RankGoal, TalentGoal
from rules.emberwatch.growth.learning import PREVIOUS_RANGE
from rules.emberwatch.growth.levels import USUAL_HOURS, rank_price, session_xp, xp_for_level
from rules.emberwatch.magic.components import COMPONENTS
from rules.emberwatch.table import Table
from rules.emberwatch.talents.prerequisites import LEVEL, options_of
from rules.emberwatch.talents.talent import TakenTalent, Talent, check_takeable
from rules.values import Refusal, Refused

RECENT_SESSIONS = 5
DEEPEST_PREREQUISITE = 30
FURTHEST_LEVELS = 50


@dataclass(frozen=True)
class Step:
    action: Action
    change: Change
    what: str
    price: int
    goal: Goal
    # The XP still to be earned before its turn comes.
    xp_to_earn: int
    note: str = ""

    @property
    def undecided(self) -> Talent | None:
        """The step's Talent, if it has a choice that must be made as it is taken."""
        taken = self.change.taken if isinstance(self.change, TalentPicked) else None
        return taken.talent if taken and taken.talent.choice and not taken.choice else None

    def ready(self, character: Character, table: Table) -> bool:
        """Whether this step could be taken now, just as it is planned."""
        if talent := self.undecided:
            return bool(character.pending.talents) and not check_takeable(talent, character.talents, {}, character)
        return self.action.decide(character, table) == self.change


@dataclass(frozen=True)
class Plan:
    steps: list[Step]
    # Why a goal cannot be reached, by its key.
    blocked: dict[str, str]
    # The character on the day that the last step is taken.
    outcome: Character

    @property
    def price(self) -> int:
        return sum(step.price for step in self.steps)

    @property
    def xp_to_earn(self) -> int:
        return max((step.xp_to_earn for step in self.steps), default=0)


def pace(awards: Sequence[int]) -> float:
    """Return the XP to expect from a session: the mean of the latest awards, or else that of a usual session."""
    return (fmean(awards) if awards else 0) or session_xp(USUAL_HOURS)


def sessions_for(xp: int, xp_a_session: float) -> int:
    return ceil(round(xp / xp_a_session, 6))


def make_plan(character: Character, goals: Sequence[Goal], table: Table) -> Plan:
    walk, blocked = _Walk(character, goals, table), {}
    for goal in goals:
        state, taken = walk.state, len(walk.steps)
        try:
            walk.reach(goal)
        except Refused as refused:
            blocked[goal.key] = str(refused)
            walk.state, walk.steps = state, walk.steps[:taken]
    return Plan(walk.steps, blocked, walk.state)


class _Walk:
    """Builds a plan by playing the character forward, earning XP only as each step needs it."""

    def __init__(self, character: Character, goals: Sequence[Goal], table: Table) -> None:
        self.start = self.state = character
        self.goals, self.table = goals, table
        self.steps: list[Step] = []

    # The highest level that a planned Talent needs. Those after it wait for that too.
    least_level = 1

    def reach(self, goal: Goal) -> None:
        self.goal = goal
        while not goal.met_by(self.state):
            match goal:
                case RankGoal():
                    self._buy(RaiseSkill(skill=goal.skill))
                case KeepGoal():
                    self._towards_keep(goal.target)
                case ComponentGoal():
                    self._learn(goal.component)
                case TalentGoal():
                    self._take_talent(goal.talent, goal.choice, ())

    def _towards_keep(self, target: str) -> None:
        if self.state.keep_limit(target) <= self.state.keep(target):
            self._buy(RaiseSkill(skill=target if target in CORE_SKILLS else self._best_magic_skill()))
        elif target not in CORE_SKILLS and target not in self.state.components:
            self._learn(target)
        else:
            self._buy(RaiseKeep(target=target))

    def _best_magic_skill(self) -> str:
        """Return the Magic skill that will be highest once the rank goals are met, so no rank is bought twice."""
        aims = {goal.skill: goal.rank for goal in self.goals if isinstance(goal, RankGoal)}
        ranks = self.state.ranks
        return max(MAGIC_SKILLS, key=lambda key: (max(ranks[key], aims.get(key, 0)), ranks[key]))

    def _magic_rank_wanted(self) -> str | None:
        for goal in (goal for goal in self.goals if not goal.met_by(self.state)):
            match goal:
                case RankGoal(skill=skill) if skill in MAGIC_SKILLS:
                    return skill
                case KeepGoal(target=target) if target in COMPONENTS and self.state.keep_limit(target) < goal.keep:
                    return self._best_magic_skill()
        return None

    def _learn(self, key: str) -> None:
        if (previous := PREVIOUS_RANGE.get(key)) and previous not in self.state.components:
            self._learn(previous)
        title = COMPONENTS[key].title
        while not self.state.pending.components and (skill := self._magic_rank_wanted()):
            self._buy(RaiseSkill(skill=skill), f"Brought forward: its free pick pays for the {title}.")
        if self.state.pending.components:
            at_once = self.start.pending.components > self.state.component_picks - self.start.component_picks
            pick, picked = PickComponent(component=key), ComponentPicked(component=key)
            self._add(
                Step(
                    pick, picked, title, 0, self.goal, 0 if at_once else self._shortfall(), "With a Magic rank’s pick."
                )
            )
        else:
            self._buy(BuyComponent(component=key), self._cheaper_by_rank())

    def _cheaper_by_rank(self) -> str:
        skill = min(MAGIC_SKILLS, key=self.state.ranks.__getitem__)
        rank = self.state.ranks[skill] + 1
        price = rank_price(skill, rank)
        hint = f"{MAGIC_SKILLS[skill].name} {rank} costs {price} XP and would give it as a pick."
        return hint if price < GROWTH.component_price else ""

    def _meet(self, prerequisite: str, talent: Talent, needed_by: tuple[str, ...]) -> None:
        """Plans the first of a prerequisite's options that is on offer, unless one is met already."""
        options, held = options_of(prerequisite), [taken.talent.key for taken in self.state.talents]
        met = [option for option in options if option.is_met(held, self.state)]
        on_offer = [option for option in options if option.least or option.key in self.table.book.talents]
        option = (met or on_offer or options)[0]
        if option.least and option.key == LEVEL:
            self.least_level = max(self.least_level, option.least)
        if not (met or option.least):
            self._take_talent(option.key, None, needed_by)
        while option.least and not option.is_met(held, self.state):
            self._level_up(talent) if option.key == LEVEL else self._buy(RaiseSkill(skill=option.key))

    def _level_up(self, talent: Talent) -> None:
        needed = xp_for_level(self.state.level + 1, self.state.further_level_xp)
        if needed is None or self.state.level >= self.start.level + FURTHEST_LEVELS:
            raise Refused(Refusal("no_pick", f"No level is left to give a pick for {talent.name}."))
        self._earn(needed - self.state.xp_earned)

    def _take_talent(self, key: str, choice: str | None, needed_by: tuple[str, ...]) -> None:
        known = self.table.book.talents
        talent = known.get(key)
        if talent is None:
            raise Refused(Refusal("unknown_talent", f"No Talent called “{key}” is on offer to this character."))
        if key in needed_by or len(needed_by) > DEEPEST_PREREQUISITE:
            raise Refused(Refusal("talent_requires", f"The prerequisites of {talent.name} never end."))
        for prerequisite in talent.requires:
            self._meet(prerequisite, talent, (*needed_by, key))
        if refusal := check_takeable(talent, self.state.talents, known, self.state):
            raise Refused(refusal)
        while not self.state.pending.talents:
            self._level_up(talent)
        taken = TakenTalent(talent=talent, choice=choice)
        level = self.state.level - (self.state.pending.talents - 1) // GROWTH.talents_per_level
        level = max(level, self.least_level)
        xp_to_earn, note = 0, "With a Talent pick."
        if level > self.start.level:
            xp_to_earn = (xp_for_level(level, self.state.further_level_xp) or 0) - self.start.xp_earned
            note = f"With a Talent pick from level {level}."
        pick = PickTalent(talent=key, choice=choice)
        self._add(Step(pick, TalentPicked(taken=taken), taken.name, 0, self.goal, xp_to_earn, note))

    def _shortfall(self, price: int = 0) -> int:
        spent = price + sum(step.price for step in self.steps)
        return max(0, spent - self.start.xp_unspent)

    def _earn(self, xp: int) -> None:
        self.state = self.state.but(xp_earned=self.state.xp_earned + xp, xp_unspent=self.state.xp_unspent + xp)

    def _buy(self, action: Buy, note: str = "") -> None:
        purchase = action.quote(self.state)
        if isinstance(purchase, Refusal):
            raise Refused(purchase)
        self._earn(max(0, purchase.price - self.state.xp_unspent))
        what, price = purchase.what.removeprefix("the "), purchase.price
        self._add(Step(action, purchase, what, price, self.goal, self._shortfall(price), note))

    def _add(self, step: Step) -> None:
        self.state = step.change.apply(self.state)
        self.steps.append(step)
