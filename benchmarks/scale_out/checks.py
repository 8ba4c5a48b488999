"""What must hold afterwards. Each check adds to `faults` in words, and to `figures`."""

import json
import time
from collections import Counter, defaultdict
from contextlib import suppress
from datetime import datetime
from itertools import pairwise

from benchmarks.scale_out.tables import CLOCK
from decklog.tournaments.archive_file import Archive
from decklog_domain.log.audit.signatures import Receipt
from decklog_domain.rulesets import SHIPPED
from tests.support.backing import wait_until
from tests.support.server import ok

_MOST_CHARGED = 1
"""Seconds of an outage that a clock may lose, since its end is seen here and by the servers at different moments."""


def _time(event):
    return datetime.fromisoformat(event["at"]).timestamp()


def _allowed(events):
    return sum(event["data"]["milliseconds"] for event in events if event["type"] == "OutageAllowed") / 1000


class Checks:
    def __init__(self, tables):
        self.tables, self.logs, self.faults, self.figures = tables, {}, [], {}

    def _hold(self, condition, fault):
        if not condition:
            self.faults.append(fault)

    def archive(self, event, receipts):
        """It audits, against the server's key, and holds what each receipt promised."""
        archive, key = Archive.of_zip(event.get("/archive").content), ok(event.server.get("/v1/key"))["public_key"]
        for content in [archive.log, *(content for _, content in archive.exports())]:
            *events, last = map(json.loads, content.splitlines())
            self.logs[last["seal"]["game"]] = events
        receipts = [*receipts, *(receipt for table in self.tables for receipt in table.game.receipts)]
        stored = {(log, each["seq"], each["hash"]) for log, events in self.logs.items() for each in events}
        for receipt in receipts:
            self._hold((receipt["game"], receipt["seq"], receipt["hash"]) in stored, f"Lost: {receipt}")
        report = archive.audit(SHIPPED, key, [Receipt(**receipt) for receipt in receipts], every_core=True)
        self._hold(report.valid, f"The archive does not audit: {report.findings[:5]}")
        self.figures |= {"games": len(archive.games), "receipts": len(receipts), "archive_valid": report.valid}

    def orders(self):
        """The log has the orders that were acknowledged, in their order, and no others."""
        for table in self.tables:
            game, given = table.game.id, defaultdict(list)
            for event in self.logs[game]:
                if event["type"] == "OrderGiven":
                    order = event["data"]["order"]
                    given[event["data"].get("given_by")].append((event["actor"], order["type"], order.get("unit")))
            self._hold(len(given[None]) == len(table.game.receipts), f"{game}: its orders and receipts differ.")
            self._hold(given["standing_order"] == table.standing, f"{game}: a standing order was lost or doubled.")
        self.figures["standing_orders"] = sum(len(table.standing) for table in self.tables)

    def witness(self, witness):
        """Each roll was lodged first, each lodged order was finished once, and the witness signed no other."""
        lodged = 0
        for table in self.tables:
            game, events = table.game.id, self.logs[table.game.id]
            hashes = [event["hash"] for event in events if event["type"] == "OrderLodged"]
            signed = [event["data"].get("witness", {}) for event in events if event["type"] == "SeedRevealed"]
            found = [(each.get("number"), each.get("hash")) for each in signed]
            self._hold(found == list(enumerate(hashes, 1)), f"{game}: its rolls and its lodged orders differ.")
            last = ok(witness.get(f"/v1/witness/{events[0]['hash']}"))
            self._hold((last["number"], last["hash"]) == found[-1], f"{game}: the witness last signed {last}.")
            self._hold(all(one == other for one, other in table.raced), f"{game}: a race gave two answers.")
            lodged += len(hashes)
            time.sleep(0.01)  # The witness has a rate limit.
        self.figures |= {
            "witnessed_orders": lodged,
            "orders_sent_twice_at_once": sum(len(t.raced) for t in self.tables),
        }

    def clocks(self, went_down, came_back):
        """Only those who walked away run out of time, once, and no clock runs while Postgres is down."""
        charged, late = [], []
        for table in self.tables:
            game, events = table.game.id, self.logs[table.game.id]
            expired = [event for event in events if event["type"] == "ClockExpired"]
            sides = [event["data"]["side"] for event in expired]
            self._hold(sides == [table.leaver] * bool(table.leaver), f"{game}: the clocks that ran out are {sides}.")
            if expired and table.left_waiting:
                wait = events[table.left_waiting - 1 :]
                late.append(_time(expired[0]) - _time(wait[0]) - _allowed(wait) - CLOCK["seconds"])
            for before, after in pairwise(events):
                if _time(before) < came_back <= _time(after) and before["type"] != "OrderLodged":
                    charged.append(came_back - max(went_down, _time(before)) - _allowed([after]))
        self._hold(charged, "No game was in play while Postgres was down.")
        self._hold(max(charged, default=0) <= _MOST_CHARGED, f"Clocks were charged for the outage: {charged}")
        self.figures |= {
            "clocks_expired": len(late),
            "latest_expiry_seconds": round(max(late, default=0), 2),
            "games_across_outage": len(charged),
            "most_charged_seconds": round(max([0, *charged]), 2),
        }

    def _owed(self, tournament):
        """A wait that is answered at once need not be told, but one that is left standing must."""
        for table in self.tables:
            game = table.game.id
            [end] = (event["seq"] for event in self.logs[game] if event["type"] == "GameEnded")
            for side, player in table.players.items():
                for path in (f"/{player}", "/organiser"):
                    yield path, "game.finished", (("game", game), ("seq", end))
                    if side == table.leaver:
                        yield path, "game.waiting", (("game", game), ("seq", table.left_waiting), ("side", side))
                    for event in self.logs[tournament]:
                        if event["type"] == "RoundPaired":
                            yield path, "round.paired", (("round", event["data"]["round"]), ("tournament", tournament))

    def webhooks(self, tournament, receiver, secrets):
        """Everything that is owed arrives, signed, and each message has one id however often it is sent."""
        ids, owed = defaultdict(set), set(self._owed(tournament))

        def all_told():
            for delivery in list(receiver.tried):
                message = delivery.verified(secrets[delivery.path])
                ids[delivery.path, message["type"], tuple(sorted(message["data"].items()))].add(delivery.id)
            return owed <= set(ids)

        with suppress(AssertionError):
            wait_until(all_told, "the webhooks")
        self._hold(all_told(), f"Never told: {list(owed - set(ids))[:5]}")
        sent = Counter(delivery.id for delivery in receiver.tried)
        self._hold(all(len(each) == 1 for each in ids.values()), "A message was sent under two ids.")
        self._hold(len(sent) >= len(ids), "Two messages share an id.")
        self.figures |= {"messages": len(ids), "sent_again_with_same_id": sent.total() - len(sent)}

    def servers(self, servers, witness):
        """Both took a share, and neither met an error that it does not expect."""
        for number, server in enumerate(servers, 1):
            self.figures[f"requests_to_server_{number}"] = served = len(server.logged("request"))
            self._hold(served > len(self.tables), f"Server {number} took hardly any requests.")
        for server in (*servers, witness):
            self._hold("Traceback" not in server.log.read_text(), f"There is a traceback in {server.log}.")
