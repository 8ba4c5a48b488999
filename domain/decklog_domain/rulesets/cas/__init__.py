"""Greg Kuntz's D100 critical hit tables for Command at Sea, with enough of a game around them to fight an action."""

from dataclasses import replace

from decklog_domain.kit.ruleset import Ruleset
from decklog_domain.kit.setup import ISLAND
from decklog_domain.kit.terrain import marooned
from decklog_domain.rulesets.cas import (
    amendments,
    choices,
    commands,
    design,
    imagining,
    narrative,
    player,
    scene,
    state,
    steering,
    turn,
    victory,
)
from decklog_domain.rulesets.cas.campaign import CAMPAIGN
from decklog_domain.rulesets.cas.club import VOCABULARY
from decklog_domain.rulesets.cas.coaching import COACHING
from decklog_domain.rulesets.cas.evolve import evolve
from decklog_domain.rulesets.cas.facts import FACTS, SECOND_FACTS
from decklog_domain.rulesets.cas.orders import ORDERS
from decklog_domain.rulesets.cas.points import points
from decklog_domain.rulesets.cas.procedures import PROCEDURES
from decklog_domain.rulesets.cas.reckoning import RECKONING
from decklog_domain.rulesets.cas.stat_lines import ShipLine
from decklog_domain.rulesets.cas.tables import CasSetup

LATEST = Ruleset(
    id="cas",
    revision=3,
    name="Command at Sea critical hits",
    summary="WWII ships and submarines: secret plots, D100 critical hits, and the damage control that follows.",
    credit="Critical hit tables by Greg Kuntz, in The Naval Sitrep 12 (1997), for Larry Bond's Command at Sea.",
    unit="yard",
    package=__name__,
    scenario_ids=("cruiser-action", "submarine-hunt", "kola-inlet"),
    terrain_kinds=("minefield", ISLAND),
    procedures=PROCEDURES,
    setup_type=CasSetup,
    stat_line_type=ShipLine,
    state_type=state.Battle,
    orders=ORDERS,
    facts=FACTS,
    particulars_type=design.Particulars,
    design=design.design,
    check=marooned,
    points=points,
    vocabulary=VOCABULARY,
    campaign=CAMPAIGN,
    typed_points=lambda line: line.cost,
    start=state.start,
    decide=turn.decide,
    evolve=evolve,
    waiting_for=turn.waiting_for,
    units_to_act=commands.units_to_act,
    narrowed=commands.narrowed,
    itemised=victory.itemised,
    scoring_in_words=victory.in_words,
    amendable=amendments.amendable,
    amend=amendments.amend,
    has_secrets=lambda setup: True,
    hides_places=lambda setup, units: any(state.starts_hidden(setup, unit) for unit in units),
    view=state.view,
    imagine=imagining.imagine,
    choices=choices.choices,
    roles=steering.ROLES,
    manoeuvres=steering.manoeuvres,
    nothing_hidden=lambda setup, view: bool(view.to_attack) and not view.undetected,
    suggest=player.suggest,
    preview=scene.preview,
    scene=scene.scene,
    describe=narrative.describe,
    reckoning=RECKONING,
    coaching=COACHING,
)
SECOND = replace(LATEST, revision=2, facts=SECOND_FACTS, scenario_ids=("cruiser-action", "submarine-hunt"))
REVISIONS = (replace(SECOND, revision=1), SECOND, LATEST)
