"""What an umpire may put right by hand."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from decklog_domain.kit.choices import Flag, OneOf, Option, Simple, Whole
from decklog_domain.kit.placing import amended_place, place_fields
from decklog_domain.kit.state import get
from decklog_domain.kit.wording import counted, roughly
from decklog_domain.rulesets.skirmish.activation import end_activation
from decklog_domain.rulesets.skirmish.choices import objective_field
from decklog_domain.rulesets.skirmish.facts import AMENDED, UnitAmended
from decklog_domain.rulesets.skirmish.state import Skirmish, SkirmishState, Squad
from decklog_domain.rulesets.skirmish.tables import SkirmishSetup
from decklog_domain.rulesets.skirmish.victory import finish_if_over
from decklog_domain.rulesets.skirmish.wording import casualty_count

_NERVES = (Option("steady", "Steady"), Option("pinned", "Pinned"), Option("routed", "Routed"))


def amendable(setup: SkirmishSetup, state: SkirmishState, unit_id: str) -> tuple[Simple, ...]:
    unit = get(state.units, unit_id)
    fields: list[Simple] = [
        Whole("figures", "Figures", 0, unit.line.figures, default=unit.figures),
        Whole("casualties", "Casualties still to come off", 0, unit.line.figures, default=unit.casualties),
        OneOf("nerve", "Morale", _NERVES, default=unit.nerve),
        Flag("standing_to", "Standing to", default=unit.standing_to),
    ]
    if unit.line.officer:
        fields.append(Flag("officer_alive", "The officer is alive", default=unit.officer_alive))
    if unit.line.grenades:
        fields.append(Whole("grenades", "Grenades", 0, unit.line.grenades, default=unit.grenades))
    if unit.aboard or unit.left:
        return tuple(fields)
    fields += place_fields(setup, unit, "inch")
    if unit.at is None and setup.ground.objectives:
        fields.append(objective_field(setup, "Stands on", unit.objective))
    return tuple(fields)


def _amended(setup: SkirmishSetup, unit: Squad, changes: Mapping[str, Any]) -> Squad:
    unit = replace(unit, **{key: value for key, value in changes.items() if key not in ("x", "y")})
    if (at := amended_place(unit, changes)[0]) and not unit.left:
        unit = replace(unit, at=at, objective=setup.ground.objective_at(at))
    standing_to = unit.standing_to and unit.nerve == "steady" and not unit.aboard
    return replace(unit, casualties=min(unit.casualties, unit.figures), standing_to=standing_to)


def _in_words(setup: SkirmishSetup, unit: Squad) -> dict[str, str]:
    objective = setup.ground.objectives[unit.objective - 1].name if unit.objective else "no objective"
    return {
        "figures": counted(unit.figures, "figure"),
        "casualties": f"{casualty_count(unit.casualties)} to come off",
        "officer_alive": "officer alive" if unit.officer_alive else "officer killed",
        "grenades": counted(unit.grenades, "grenade"),
        "nerve": unit.nerve,
        "standing_to": "standing to" if unit.standing_to else "not standing to",
        "objective": f"on {objective}",
        "at": f'at {roughly(unit.at.x)}" east and {roughly(unit.at.y)}" north' if unit.at else "",
        "heading": f"facing {unit.heading}°",
    }


def amend(play: Skirmish, unit_id: str, changes: Mapping[str, Any]) -> None:
    before = get(play.state.units, unit_id)
    after = _amended(play.setup, before, changes)
    words, values = _in_words(play.setup, after), {key: getattr(after, key) for key in AMENDED}
    told = tuple(words[key] for key in AMENDED if values[key] != getattr(before, key))
    play.record(UnitAmended(unit_id, told, **values))
    # A round that has landed still bursts, whatever has become of its firer.
    if play.state.active == unit_id and not after.in_action and not play.state.burst:
        end_activation(play)
    finish_if_over(play)
