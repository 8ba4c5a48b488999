"""House rules for a squad-level land game."""

from dataclasses import replace

from decklog_domain.kit.ruleset import Ruleset
from decklog_domain.rulesets.skirmish import (
    activation,
    amendments,
    choices,
    commands,
    deployment,
    evolve,
    narrative,
    player,
    preview,
    scene,
    steering,
    turn,
    victory,
)
from decklog_domain.rulesets.skirmish.campaign import CAMPAIGN
from decklog_domain.rulesets.skirmish.club import VOCABULARY
from decklog_domain.rulesets.skirmish.coaching import COACHING
from decklog_domain.rulesets.skirmish.facts import FACTS, SECOND_FACTS
from decklog_domain.rulesets.skirmish.ground import TERRAIN_KINDS
from decklog_domain.rulesets.skirmish.orders import ORDERS
from decklog_domain.rulesets.skirmish.points import points
from decklog_domain.rulesets.skirmish.procedures import PROCEDURES
from decklog_domain.rulesets.skirmish.reckoning import RECKONING
from decklog_domain.rulesets.skirmish.state import SkirmishState
from decklog_domain.rulesets.skirmish.tables import SkirmishSetup
from decklog_domain.rulesets.skirmish.troops import Troops

LATEST = Ruleset(
    id="skirmish",
    revision=3,
    name="Land skirmish",
    summary="Squads, support weapons and vehicles act in order of initiative, and all fire is simultaneous.",
    credit="After one player's house rules for a squad-level game; our copy names neither the author nor the game.",
    unit="inch",
    package=__name__,
    scenario_ids=("crossroads", "strongpoint"),
    terrain_kinds=TERRAIN_KINDS,
    procedures=PROCEDURES,
    setup_type=SkirmishSetup,
    stat_line_type=Troops,
    state_type=SkirmishState,
    orders=ORDERS,
    facts=FACTS,
    points=points,
    vocabulary=VOCABULARY,
    campaign=CAMPAIGN,
    check=deployment.check,
    start=deployment.start,
    decide=turn.decide,
    evolve=evolve.evolve,
    waiting_for=activation.waiting_for,
    units_to_act=commands.units_to_act,
    narrowed=commands.narrowed,
    itemised=victory.itemised,
    scoring_in_words=victory.in_words,
    amendable=amendments.amendable,
    amend=amendments.amend,
    choices=choices.choices,
    roles=steering.ROLES,
    manoeuvres=steering.manoeuvres,
    suggest=player.suggest,
    preview=preview.preview,
    scene=scene.scene,
    describe=narrative.describe,
    reckoning=RECKONING,
    coaching=COACHING,
)
SECOND = replace(LATEST, revision=2, facts=SECOND_FACTS)
REVISIONS = (replace(SECOND, revision=1, scenario_ids=("crossroads",)), SECOND, LATEST)
