"""The rules as a player reads them: a revision's rulebook, with its numbers and charts in words."""

from functools import cache
from typing import Annotated, Any, Literal

from litestar import Response, get
from litestar.params import FromPath
from msgspec import Meta, Struct, json
from msgspec.structs import asdict

from decklog.access.seats import Seat
from decklog.http.answers import encoded
from decklog.http.dependencies import ApiController, Injected
from decklog.http.guards import ANY_SEAT, ANYONE, ITS_READERS
from decklog_domain.errors import Refusal
from decklog_domain.importing.house_rules import rules_with
from decklog_domain.kit.differences import differences
from decklog_domain.kit.exhibits import Exhibit, Exhibitor
from decklog_domain.kit.registry import Registry
from decklog_domain.kit.ruleset import AnyRuleset, Rule
from decklog_domain.log.game import Game
from decklog_domain.tournament.fleets import terms_of


class WhichRevision(Struct):
    revision: Annotated[int | None, Meta(description="By default, the latest.")] = None


class RuleInWords(Rule, frozen=True, kw_only=True):
    """Where house rules have `changed` a rule's `exhibits`, those stand over any figures in its `text`."""

    exhibits: list[Exhibit]
    changed: bool


class RulesInWords(Struct):
    """`id` is the ruleset's. `tables` are those in force, and `changed` the keys at which house rules altered them."""

    id: str
    revision: int
    revisions: list[int]
    name: str
    summary: str
    credit: str
    unit: Literal["inch", "cm", "yard"]
    rules: list[RuleInWords]
    tables: dict[str, Any]
    changed: list[str]


def _in_words(registry: Registry, ruleset: AnyRuleset, tables: Any) -> RulesInWords:
    exhibitor, rules = Exhibitor(ruleset, tables), []
    for rule in ruleset.rulebook:
        exhibits = exhibitor.of(rule)
        rules.append(RuleInWords(**asdict(rule), exhibits=exhibits, changed=any(each.changed for each in exhibits)))
    return RulesInWords(
        id=ruleset.id,
        revision=ruleset.revision,
        revisions=sorted(each.revision for each in registry.revisions(ruleset.id)),
        name=ruleset.name,
        summary=ruleset.summary,
        credit=ruleset.credit,
        unit=ruleset.unit,
        rules=rules,
        tables=exhibitor.tables,
        changed=[key for key, _, _ in differences(ruleset.rules, tables)],
    )


@cache
def _as_shipped(registry: Registry, ruleset: AnyRuleset) -> bytes:
    return json.encode(_in_words(registry, ruleset, ruleset.rules))


class RulesController(ApiController):
    tags = ["Rules in words"]

    @get("/v1/rulesets/{ruleset:str}/rules", guards=[ANYONE])
    async def get_ruleset_rules(
        self, rules: Injected[AnyRuleset], params: Injected[WhichRevision]
    ) -> Response[RulesInWords]:
        """One revision's rules, with their numbers and charts in words."""
        known = {each.revision: each for each in self.decklog.registry.revisions(rules.id)}
        if params.revision not in (None, *known):
            raise Refusal("not_found", f"`{rules.id}` has revisions 1 to {rules.revision}, and no other.")
        return encoded(_as_shipped(self.decklog.registry, known[params.revision or rules.revision]))

    @get("/v1/tournaments/{id:str}/rules", guards=[ITS_READERS])
    async def get_tournament_rules(self, seat: Injected[Seat | None], id: FromPath[str]) -> RulesInWords:
        """The rules that a tournament's next games are played under, with its house rules marked."""
        tournament, _ = await self.decklog.tournament_access.read(seat, id)
        ruleset = self.decklog.registry.latest(tournament.ruleset)
        tables = rules_with(ruleset, terms_of(tournament.settings).get("house_rules"))
        return _in_words(self.decklog.registry, ruleset, tables)

    @get("/v1/games/{id:str}/rules", guards=[ANY_SEAT])
    async def get_game_rules(self, game: Injected[Game]) -> Response[RulesInWords]:
        """The rules that this game is played under: its own revision and tables, with its house rules marked."""
        if game.setup.rules == game.ruleset.rules:
            return encoded(_as_shipped(self.decklog.registry, game.ruleset))
        return encoded(json.encode(_in_words(self.decklog.registry, game.ruleset, game.setup.rules)))
