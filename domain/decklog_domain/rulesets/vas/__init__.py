"""Victory at Sea, first edition, with one club's house rules. The machinery that it shares is in `fleet_action`."""

from dataclasses import replace
from functools import partial

from decklog_domain.kit import arrivals, club, objectives
from decklog_domain.kit.ruleset import Ruleset
from decklog_domain.kit.setup import ISLAND
from decklog_domain.rulesets.fleet_action import commands, routine
from decklog_domain.rulesets.fleet_action.orders import ChooseFirstMover, Fire, Pass, Repair, RollInitiative
from decklog_domain.rulesets.fleet_action.sequence import waiting_for
from decklog_domain.rulesets.vas import (
    amendments,
    attack,
    choices,
    design,
    evolve,
    narrative,
    player,
    points,
    scene,
    score,
    stat_lines,
    steering,
    turn,
)
from decklog_domain.rulesets.vas.campaign import CAMPAIGN
from decklog_domain.rulesets.vas.coaching import COACHING
from decklog_domain.rulesets.vas.orders import AirStrike, Fly, Move, SpecialAction
from decklog_domain.rulesets.vas.procedures import PROCEDURES
from decklog_domain.rulesets.vas.reckoning import RECKONING
from decklog_domain.rulesets.vas.state import VasState, check_scenario, start
from decklog_domain.rulesets.vas.tables import VasSetup

LATEST = Ruleset(
    id="vas",
    revision=3,
    name="Victory at Sea house rules",
    summary="Fleet actions of the Second World War, with glancing and solid hits, fires, spotters and submarines.",
    credit="A gaming group's published house rules for Victory at Sea, first edition, by Mongoose Publishing.",
    unit="inch",
    package=__name__,
    scenario_ids=("denmark-strait", "river-plate", "convoy", "coral-sea"),
    terrain_kinds=(ISLAND,),
    procedures=PROCEDURES,
    setup_type=VasSetup,
    stat_line_type=stat_lines.VasLine,
    state_type=VasState,
    orders=(RollInitiative, ChooseFirstMover, SpecialAction, Move, Fire, Repair, Pass, Fly, AirStrike),
    facts=tuple(evolve.STEPS),
    particulars_type=stat_lines.Particulars,
    design=design.design,
    foreign_sheet=stat_lines.foreign_sheet,
    points=points.points,
    vocabulary=stat_lines.VOCABULARY,
    campaign=CAMPAIGN,
    check=check_scenario,
    start=start,
    decide=turn.decide,
    evolve=evolve.evolve,
    waiting_for=waiting_for,
    phase=lambda state: state.phase,
    units_to_act=commands.units_to_act,
    narrowed=commands.narrowed,
    itemised=score.itemised,
    scoring_in_words=score.in_words,
    amendable=amendments.amendable,
    amend=amendments.amend,
    choices=choices.choices,
    roles=steering.ROLES,
    manoeuvres=steering.manoeuvres,
    suggest=player.suggest,
    no_choice=partial(routine.routine, can_fire=attack.can_fire),
    still_meant=routine.still_meant,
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
    scenario_ids=("denmark-strait", "river-plate", "convoy"),
    terrain_kinds=(),
    orders=tuple(order for order in LATEST.orders if order not in (Fly, AirStrike)),
    facts=tuple(fact for fact in SECOND.facts if fact not in evolve.AIR_STEPS | objectives.STEPS | arrivals.STEPS),
)
REVISIONS = (FIRST, SECOND, LATEST)
