"""Coastal forces of the Second World War: house rules for Cruel Seas."""

from dataclasses import replace
from typing import get_args

from decklog_domain.kit.ruleset import Ruleset
from decklog_domain.rulesets.cruel_seas import (
    amendments,
    bag,
    choices,
    commands,
    decide,
    deployment,
    evolve,
    imagining,
    mines,
    narrative,
    player,
    preview,
    scene,
    scoring,
    sighting,
    steering,
)
from decklog_domain.rulesets.cruel_seas.campaign import CAMPAIGN
from decklog_domain.rulesets.cruel_seas.coaching import COACHING
from decklog_domain.rulesets.cruel_seas.facts import AnyFact, Collided
from decklog_domain.rulesets.cruel_seas.orders import AnyOrder
from decklog_domain.rulesets.cruel_seas.points import points
from decklog_domain.rulesets.cruel_seas.procedures import PROCEDURES
from decklog_domain.rulesets.cruel_seas.reckoning import RECKONING
from decklog_domain.rulesets.cruel_seas.stat_lines import VOCABULARY, CraftLine
from decklog_domain.rulesets.cruel_seas.state import Sea
from decklog_domain.rulesets.cruel_seas.tables import SHORES, Waters

LATEST = Ruleset(
    id="cruel-seas",
    revision=3,
    name="Cruel Seas house rules",
    summary="Torpedo boats and convoys, activated from a dice bag, with markers for what the night hides.",
    credit="After one player's house rules for Warlord Games' Cruel Seas; our copy does not name their author.",
    unit="cm",
    package=__name__,
    scenario_ids=("channel-convoy", "harbour-raid", "fog-off-texel"),
    terrain_kinds=(*SHORES, "smoke", *mines.KINDS),
    procedures=PROCEDURES,
    setup_type=Waters,
    stat_line_type=CraftLine,
    state_type=Sea,
    orders=get_args(AnyOrder),
    facts=get_args(AnyFact),
    check=deployment.check,
    points=points,
    vocabulary=VOCABULARY,
    campaign=CAMPAIGN,
    start=deployment.start,
    decide=decide.decide,
    evolve=evolve.evolve,
    waiting_for=bag.waiting_for,
    units_to_act=commands.units_to_act,
    narrowed=commands.narrowed,
    itemised=scoring.itemised,
    scoring_in_words=scoring.in_words,
    amendable=amendments.amendable,
    amend=amendments.amend,
    has_secrets=lambda waters: waters.murky,
    hides_fleets=lambda waters: waters.murky,
    view=sighting.view,
    imagine=imagining.imagine,
    choices=choices.choices,
    roles=steering.ROLES,
    manoeuvres=steering.manoeuvres,
    nothing_hidden=lambda waters, view: not view.markers,
    suggest=player.suggest,
    preview=preview.preview,
    scene=scene.scene,
    describe=narrative.describe,
    reckoning=RECKONING,
    coaching=COACHING,
)
SECOND = replace(
    LATEST,
    revision=2,
    facts=LATEST.facts[: LATEST.facts.index(Collided)],
    scenario_ids=("channel-convoy", "harbour-raid"),
)
REVISIONS = (replace(SECOND, revision=1), SECOND, LATEST)
