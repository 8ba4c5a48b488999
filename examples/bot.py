"""A bot for any ruleset. It plays a few orders out on imagined tables, and gives one that always beats the captain's.

decklog simulate vas river-plate --player british=examples/bot.py --player german=cadet --swap -n 20
decklog bot examples/bot.py 'http://127.0.0.1:8000/games/GAME#token=TOKEN'
"""


def play(turn):
    def lead(order, seed):
        table = turn.imagine(seed)
        table.give(turn.side, order)
        while not table.result:
            table.give(side := table.waiting_for[0], table.suggested(side))
        return 2 * table.score[turn.side] - sum(table.score.values())

    better = (o for o in turn.candidates[1:5] if all(lead(o, n) > lead(turn.suggested, n) for n in range(5)))
    return next(better, turn.suggested)
