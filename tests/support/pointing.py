"""A player who takes the captain's advice, and gives it on the page with as few touches as he can."""

import json
from functools import cached_property
from math import dist

import msgspec

from decklog_domain.kit.commands import Command
from decklog_domain.log.audit.auditor import audit
from decklog_domain.rulesets import SHIPPED
from decklog_infra.keyring import verify
from tests.support.backing import wait_until
from tests.support.screen import LIFT, target_of
from tests.support.server import ok

_GHOST = ".ghost:not(.other)"
_UNFINISHED = ("Tap a target.", "Drag it on", "Tap a target, or pick")


def _uses_a_scarce_weapon(order):
    return bool(order.get("launches") or order.get("bomb"))


class Pointer:
    def __init__(self, screen, side, lays_together=False):
        self.screen, self.page, self.game, self.side = screen, screen.page, screen.game, side
        self.lays_together, self.given = lays_together, []

    @cached_property
    def _logged(self):
        return audit(self.game.get("/export").content, SHIPPED, verify)[1]

    def _pixel_of(self, place):
        chosen = self.screen.showing().chosen()
        return self.page.locator(".plot .reach").count() and self.screen.pixel_of(place, chosen, self.side)

    def _is_in_view(self, pixel):
        box = self.page.locator(".plot").bounding_box()
        return pixel and 20 < pixel[0] - box["x"] < box["width"] - 20 and 20 < pixel[1] - box["y"] < box["height"] - 20

    def _steer(self, move):
        """Drags the unit there, unless its ghost is there already, and says whether it did."""
        screen, unit, there = self.screen, move["unit"], self._pixel_of(move["at"])
        if screen.chosen() != unit and self._is_in_view(there):
            screen.drag(screen.where(unit), (there[0], there[1] + LIFT * screen.touch))
            if screen.showing().chosen() == unit:
                return True
        screen.take_in_hand(unit)
        there = self._pixel_of(move["at"])
        if not there or (self.page.locator(_GHOST).count() and dist(screen.middle(_GHOST), there) < 3):
            return False
        screen.drag(screen.where(unit), (there[0], there[1] + LIFT * screen.touch))
        return True

    def _aim(self, target):
        if target and not self.screen.showing().page.locator(f'.piece.aimed[data-unit="{target}"]').count():
            self.screen.tap_unit(target)

    def _view(self):
        return msgspec.convert(self.game.view(self.side)["state"], self._logged.ruleset.state_type)

    def _advice_in(self, view):
        return json.loads(msgspec.json.encode(self._logged.ruleset.suggest(self._logged.setup, view, self.side)))

    def _advice_after(self, move):
        """What the captain would do next."""
        ruleset, setup = self._logged.ruleset, self._logged.setup
        return self._advice_in(ruleset.coaching.foresee(setup, self._view(), msgspec.convert(move, ruleset.order_type)))

    def _preview(self, order):
        return ok(self.game.post("/dry-run", self.side, {"order": order}))

    def _steer_the_unengaged(self, unit):
        """Lays the other craft that will have nothing to aim at, so that they can go with that one."""
        ruleset, view, steered = self._logged.ruleset, self._view(), False
        for other in set(ruleset.units_to_act(view, self.side)) - {unit}:
            order = self._advice_in(ruleset.narrowed(view, Command(self.side, frozenset([other]), False)))
            preview = self._preview(order)
            is_quiet = preview["moves"] and not any(each["target"] for each in preview["follow_ups"])
            is_laid = self.page.locator(f'.ghost[data-ghost="{other}"]').count()
            if is_quiet and not is_laid and (order.get("turns") or "heading" in order) and not order.get("ram"):
                steered |= self._steer(preview["moves"][0])
        return steered

    def _follow_up(self, move):
        labels, order = self.page.locator(".follow-up .chip").all_text_contents(), self._advice_after(move)
        label = order["type"].title()
        if order["type"] == "engage":
            label = "Repair" if order["repair"] and "Repair" in labels else "Fire"
            label = label if order["shots"] else "Hold fire"
        label = labels[-1] if _uses_a_scarce_weapon(order) or label not in labels else label
        chip = self.page.locator(f'.follow-up [data-key="{label}"]')
        target = target_of(order) if label != labels[-1] else None
        # A tap on a target means fire, if that can be had, and a press on another chip takes its likeliest target.
        if label == "Fire":
            self._aim(target)
        if self.screen.showing() and chip.get_attribute("aria-pressed") != "true":
            self.screen.press(chip)
        self._aim(target)

    def _move(self, order, moves):
        """It gives the button that sends the move, if that is not the usual one."""
        together = self.lays_together and self._steer_the_unengaged(order["unit"])
        dragged = sum(self._steer(move) for move in moves[:2])
        if self.screen.showing().page.locator(".follow-up").count():
            begun = {"type": "move", "unit": order["unit"], "speed": 0} if order["type"] == "move" else None
            asked = {"unit": order["unit"], "to": moves[0]["at"], "order": begun}
            self._follow_up(ok(self.game.post("/towards", self.side, asked))["order"])
        convoy = self.page.locator(".convoy")
        return convoy if self.lays_together and (together or not dragged) and convoy.count() else None

    def _is_in_hand(self, order):
        """Whether the button would give it as things stand. That is known only of an order with nothing to fill in."""
        is_plain = not any(value for name, value in order.items() if name not in ("type", "unit"))
        label = {"engage": "Hold fire", "drift": "Test for sinking"}.get(order["type"])
        return is_plain and self.screen.give_button.text_content() == label

    def _lay(self, order):
        """Takes an order like that one into hand, by pointing where it can be pointed at and otherwise by Suggest."""
        screen, button = self.screen, None
        moves = self._preview(order)["moves"]
        is_attack = order["type"] in ("fire", "engage", "attack") and not _uses_a_scarce_weapon(order)
        if order["type"] in ("move", "fly", "plot") and moves and not order.get("ram"):
            button = self._move(order, moves)
        elif is_attack and target_of(order):
            screen.take_in_hand(next(shot["unit"] for shot in (order, *order.get("attacks", ())) if "unit" in shot))
            self._aim(target_of(order))
        elif not self._is_in_hand(order) and self.page.get_by_role("button", name="Suggest").count():
            screen.press("Suggest")
        if any(hint.startswith(_UNFINISHED) for hint in screen.showing().page.locator(".hint").all_text_contents()):
            screen.press("Suggest")
        if not moves and self.page.locator(".follow-up").count():
            self._follow_up(order)
        return button

    def _look(self):
        """Gives the view and the offer once the game is over, or waits for nothing but a touch."""
        self.page.wait_for_timeout(30)
        hand = self.screen.hand(self.side) if self.given else {}
        if hand.get("giving") or hand.get("following"):
            return None
        offer, left = (ok(self.game.get(path, self.side)) for path in ("/choices", "/standing-orders"))
        view = self.game.view()
        by_itself = (self.given and offer["idle"]) or (left["orders"] and not left["refusal"])
        is_ours = view["waiting_for"] == [self.side] and offer["seq"] == view["seq"] and not by_itself
        return (view["result"] or is_ours) and (view, offer)

    def play(self, turns=None):
        """Plays to the end of the game, or of that turn, and gives the view."""
        while True:
            view, offer = wait_until(self._look, "a move to make")
            if view["result"] or (turns and view["state"]["turns_played"] >= turns):
                return view
            self.screen.ready()
            self.given.append(self.screen.give(self._lay(offer["suggested"])))
