"""Victory on the Rivers, by David Manley: a `fleet_action` of 1850 to 1880. Only what differs is here.

- `design`: ships come from length, tonnage, knots and iron, and have no crew.
- `way`: momentum, two turns in a move or one late one, going astern, and sail.
- `waters`, `course`, `movement`: banks and shoals ground a ship, and contact cuts a move short.
- `attack`: armour by arc, shell on wood, and paddle wheels.
- `ramming`, `torpedoes`, `flooding`: harm below the waterline.
- `current`, `minefields`, `small_craft`: a river's current, hidden mines, and craft that are hard to see.
"""

from dataclasses import replace
from typing import get_args

from decklog_domain.kit import arrivals, club, objectives
from decklog_domain.kit.ruleset import Ruleset
from decklog_domain.kit.setup import ISLAND
from decklog_domain.rulesets.fleet_action import commands
from decklog_domain.rulesets.fleet_action.facts import SpecialActionAttempted
from decklog_domain.rulesets.fleet_action.orders import ChooseFirstMover, Fire, Pass, Repair, RollInitiative
from decklog_domain.rulesets.fleet_action.routine import still_meant
from decklog_domain.rulesets.fleet_action.sequence import waiting_for
from decklog_domain.rulesets.ironclads import (
    amendments,
    choices,
    design,
    evolve,
    imagining,
    minefields,
    narrative,
    player,
    points,
    scene,
    score,
    stat_lines,
    state,
    steering,
    turn,
    waters,
)
from decklog_domain.rulesets.ironclads.campaign import CAMPAIGN
from decklog_domain.rulesets.ironclads.coaching import COACHING
from decklog_domain.rulesets.ironclads.orders import FireMine, LayMines, Move, RevealMines, SpecialAction
from decklog_domain.rulesets.ironclads.procedures import PROCEDURES
from decklog_domain.rulesets.ironclads.reckoning import RECKONING
from decklog_domain.rulesets.ironclads.tables import IroncladSetup, Waters

_SECOND_ORDERS = (SpecialAction, LayMines, RevealMines)
_SECOND_FACTS = (SpecialActionAttempted, *evolve.RIVER_STEPS, *objectives.STEPS, *arrivals.STEPS)

LATEST = Ruleset(
    id="ironclads",
    revision=3,
    name="Victory on the Rivers",
    summary="Ironclads and wooden ships of 1850 to 1880, with rams, paddle wheels, sail, mines and batteries.",
    credit="David Manley's Victory on the Rivers, version 1.1, a variant of Victory at Sea by Mongoose Publishing.",
    unit="inch",
    package=__name__,
    scenario_ids=("hampton-roads", "river-passage"),
    terrain_kinds=(*get_args(Waters), ISLAND),
    procedures=PROCEDURES,
    setup_type=IroncladSetup,
    stat_line_type=stat_lines.IroncladLine,
    particulars_type=stat_lines.Particulars,
    design=design.design,
    check=waters.check_scenario,
    state_type=state.IroncladState,
    points=points.points,
    vocabulary=stat_lines.VOCABULARY,
    campaign=CAMPAIGN,
    start=state.start,
    orders=(RollInitiative, ChooseFirstMover, Move, Fire, FireMine, Repair, Pass, *_SECOND_ORDERS),
    decide=turn.decide,
    facts=tuple(evolve.STEPS),
    evolve=evolve.evolve,
    waiting_for=waiting_for,
    phase=lambda state: state.phase,
    units_to_act=commands.units_to_act,
    narrowed=commands.narrowed,
    itemised=score.itemised,
    scoring_in_words=score.in_words,
    amendable=amendments.amendable,
    amend=amendments.amend,
    has_secrets=minefields.has_secrets,
    view=minefields.view,
    imagine=imagining.imagine,
    nothing_hidden=lambda setup, view: True,  # Only their owner's orders turn on the mines.
    choices=choices.choices,
    roles=steering.ROLES,
    manoeuvres=steering.manoeuvres,
    suggest=player.suggest,
    no_choice=turn.no_choice,
    still_meant=still_meant,
    preview=scene.preview,
    scene=scene.scene,
    describe=narrative.describe,
    reckoning=RECKONING,
    coaching=COACHING,
)
SECOND = replace(LATEST, revision=2, facts=tuple(fact for fact in LATEST.facts if fact not in club.STEPS))
FIRST = replace(
    SECOND,
    revision=1,
    terrain_kinds=get_args(Waters),
    orders=tuple(order for order in LATEST.orders if order not in _SECOND_ORDERS),
    facts=tuple(fact for fact in SECOND.facts if fact not in _SECOND_FACTS),
)
REVISIONS = (FIRST, SECOND, LATEST)
