"""Jobs for a worker process, which must be able to import them."""


def identity_of(game, seat):
    return id(game)


def state_of(game, seat):
    return game.head.state
