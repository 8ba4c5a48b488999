"""A tournament on a running server, through its API alone."""

import io
import secrets
import zipfile

from tests.support.server import KEY, RemoteGame, bearer, ok


class RemoteTournament:
    """`players` are ids, in the order of entry."""

    def __init__(self, server, players=0, key=KEY, **terms):
        body = {"name": "Spring Cup", "ruleset": "vas", "scenario": "river-plate"} | terms
        self.server, self.key, self.tokens = server, key, {}
        self.id = ok(server.post("/v1/tournaments", body, key), 201)["id"]
        self.path = f"/v1/tournaments/{self.id}"
        if players:
            self.enter(*(f"Player {number}" for number in range(1, players + 1)))

    @classmethod
    def existing(cls, server, id, tokens):
        cup = cls.__new__(cls)
        cup.server, cup.key, cup.tokens, cup.id, cup.path = server, KEY, tokens, id, f"/v1/tournaments/{id}"
        return cup

    @property
    def players(self):
        return list(self.tokens)

    def get(self, path="", by=None, **params):
        """`by` is a player, or a token."""
        return self.server.get(self.path + path, self.tokens.get(by, by) or self.key, **params)

    def post(self, path, body=None, by=None, key=None):
        token = self.tokens.get(by, by) or self.key
        return self.server.post(self.path + path, body or {}, token, key or secrets.token_hex(8))

    def upload(self, path, content, by=None):
        return self.server.http.post(self.path + path, content=content, headers=bearer(self.tokens.get(by, self.key)))

    def enter(self, *names):
        entered = ok(self.post("/entries", {"players": [{"name": name} for name in names]}), 201)["players"]
        self.tokens |= {player["id"]: player["token"] for player in entered}
        return [player["id"] for player in entered]

    def pair(self, *pairings, **more):
        return ok(self.post("/rounds", ({"pairings": pairings} if pairings else {}) | more), 201)

    def set_result(self, round, table, winner, **more):
        body = {"winner": winner, "reason": "Played on a real table.", **more}
        return ok(self.post(f"/rounds/{round}/tables/{table}/result", body), 201)

    def view(self, by=None, **params):
        return ok(self.get("", by, **params))

    def tables(self, by=None):
        """Those of the last round."""
        return self.view(by, latest=True)["rounds"][0]["tables"]

    def standings(self):
        return {row["player"]: row for row in ok(self.get("/standings"))["standings"]}

    def points(self):
        """In the order of entry."""
        rows = self.standings()
        return [rows[player]["points"] for player in self.players]

    def game(self, table):
        """With the players' own tokens in its seats."""
        sides = {side: self.tokens[player] for side, player in table["players"].items()}
        tokens = {"sides": sides, "umpire": self.key, "spectator": None}
        return RemoteGame(self.server, {"id": table["game"], "tokens": tokens})

    def link(self, player):
        return f"{self.server.url}/tournaments/{self.id}#token={self.tokens[player]}"

    def archive(self):
        """Its files, by name."""
        answer = self.get("/archive")
        assert answer.is_success, answer.text
        with zipfile.ZipFile(io.BytesIO(answer.content)) as packed:
            return {name: packed.read(name) for name in packed.namelist()}
