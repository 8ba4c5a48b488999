"""Victory on the Rivers, by David Manley: a `fleet_action` of 1850 to 1880. Only what differs is here.

- `design`: ships come from length, tonnage, knots and iron, and have no crew.
- `way`: momentum, two turns in a move or one late one, going astern, and sail.
- `waters`, `course`, `movement`: banks and shoals ground a ship, and contact cuts a move short.
- `attack`: armour by arc, shell on wood, and paddle wheels.
- `ramming`, `torpedoes`, `flooding`: harm below the waterline.
"""

from dataclasses import replace
from typing import get_args

from decklog_domain.kit.ruleset import Ruleset
from decklog_domain.rulesets.fleet_action.orders import ChooseFirstMover, Fire, Pass, Repair, RollInitiative
from decklog_domain.rulesets.fleet_action.sequence import waiting_for
from decklog_domain.rulesets.ironclads import (
    amendments,
    choices,
    design,
    evolve,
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
from decklog_domain.rulesets.ironclads.orders import FireMine, Move
from decklog_domain.rulesets.ironclads.procedures import PROCEDURES
from decklog_domain.rulesets.ironclads.reckoning import RECKONING
from decklog_domain.rulesets.ironclads.tables import IroncladSetup, Waters

LATEST = Ruleset(
    id="ironclads",
    revision=2,
    name="Victory on the Rivers",
    summary="Ironclads and wooden ships of 1850 to 1880, with rams, paddle wheels, sail, mines and batteries.",
    credit="David Manley's Victory on the Rivers, version 1.1, a variant of Victory at Sea by Mongoose Publishing.",
    unit="inch",
    package=__name__,
    scenario_ids=("hampton-roads", "river-passage"),
    terrain_kinds=get_args(Waters),
    procedures=PROCEDURES,
    setup_type=IroncladSetup,
    stat_line_type=stat_lines.IroncladLine,
    particulars_type=stat_lines.Particulars,
    design=design.design,
    check=waters.check_scenario,
    state_type=state.IroncladState,
    points=points.points,
    start=state.start,
    orders=(RollInitiative, ChooseFirstMover, Move, Fire, FireMine, Repair, Pass),
    decide=turn.decide,
    facts=tuple(evolve.STEPS),
    evolve=evolve.evolve,
    waiting_for=waiting_for,
    itemised=score.itemised,
    scoring_in_words=score.in_words,
    amendable=amendments.amendable,
    amend=amendments.amend,
    choices=choices.choices,
    roles=steering.ROLES,
    manoeuvres=steering.manoeuvres,
    suggest=player.suggest,
    preview=scene.preview,
    scene=scene.scene,
    describe=narrative.describe,
    reckoning=RECKONING,
)
REVISIONS = (replace(LATEST, revision=1), LATEST)
