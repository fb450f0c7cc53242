"""The order of a fight: each member, then every enemy, until one side is beaten."""

from rules.emberfall.d20 import Thrown, throw, total
from rules.emberfall.fighting import blows, tactics
from rules.emberfall.fighting.moves import Move
from rules.emberfall.hero import Hero
from rules.emberfall.scene import Scene


def take(scene: Scene, move: Move) -> None:
    """Make a move for the member whose turn it is."""
    scene.fight = scene.fight.but(quick_used=True) if move.quick else scene.fight.but(acted=True)
    move.make(scene, scene.fight.turn)


def play_by_tactics(scene: Scene) -> None:
    member = scene.fight.turn
    scene.luck = "d20"
    if not scene[member].hero.standing:
        scene.last_breath(member)
        return
    if not scene.fight.quick_used and (move := tactics.quick_move(scene[member], scene.fight)):
        # Hiding can be tried every turn, so it is not worth the day's luck.
        scene.luck = None
        take(scene, move)
        scene.luck = "d20"
    if not scene.fight.acted:
        take(scene, tactics.main_move(scene[member], scene.fight))


def end_turn(scene: Scene) -> None:
    _pass_on(scene)
    play_to_next_choice(scene)


def play_to_next_choice(scene: Scene) -> None:
    """Plays the game's members and the enemies, up to the user's next turn.

    If the user has no turns, it stops at the top of each round, so that they can watch and step in.
    """
    while not _concluded(scene):
        hero = scene.party.member(scene.fight.turn)
        if hero.has_turns:
            takers = [each for each in scene.party.members if each.has_turns]
            watching = all(each.played_by == "game" for each in takers)
            if hero.played_by == "you" or (watching and hero.id == takers[0].id):
                return
            play_by_tactics(scene)
        _pass_on(scene)


def _pass_on(scene: Scene) -> None:
    if _concluded(scene):
        return
    order = [hero.id for hero in scene.party.members]
    following = (order.index(scene.fight.turn) + 1) % len(order)
    scene.fight = scene.fight.but(turn=order[following], acted=False, quick_used=False)
    if following == 0:
        _enemies_act(scene)


def _enemies_act(scene: Scene) -> None:
    for foe in scene.fight.standing:
        standing = scene.party.standing
        targets = [hero for hero in standing if scene.fight.effect("draw", hero.id)] or standing
        if targets:
            blows.foe_strikes(scene, foe, *_pick(scene, targets))
    if scene.party.standing:
        lasting = (effect for effect in scene.fight.effects if effect.rounds != 1)
        effects = tuple(effect.but(rounds=effect.rounds and effect.rounds - 1) for effect in lasting)
        scene.fight = scene.fight.but(effects=effects, round=scene.fight.round + 1)
        scene.say(f"Round {scene.fight.round}", tone="round")


def _pick(scene: Scene, targets: list[Hero]) -> tuple[int, tuple[Thrown, ...]]:
    """Pick a target at random, with a d6, which divides evenly between two targets or three."""
    if len(targets) == 1:
        return targets[0].id, ()
    thrown = throw(scene.dice, 1, 6)
    return targets[(total(thrown) - 1) * len(targets) // 6].id, thrown


def _concluded(scene: Scene) -> bool:
    fight = scene.fight
    if fight.outcome:
        return True
    if not scene.party.standing:
        scene.fight = fight.but(outcome="lost", effects=())
        scene.say("The whole party is Down, and the fight is lost.", tone="mishap")
    elif not fight.standing:
        scene.fight = fight.but(outcome="won", effects=())
        scene.say(f"The fight is won: {fight.xp} XP and {fight.gold} gold.", tone="triumph")
        for hero in scene.party.members:
            if hero.down:
                scene.heal(hero.id, 1, "Coming round")
        level = scene.party.level
        scene.party = scene.party.but(xp=scene.party.xp + fight.xp, gold=scene.party.gold + fight.gold)
        if scene.party.level > level:
            scene.say(f"The party reaches level {scene.party.level}.", tone="triumph")
    return scene.fight.outcome is not None
