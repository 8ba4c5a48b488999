"""A bot for any ruleset. It plays a few orders out on imagined tables, and gives the one that scores best.

decklog simulate vas river-plate --player british=examples/bot.py --player german=cadet --swap -n 20
decklog bot examples/bot.py 'http://127.0.0.1:8000/games/GAME#token=TOKEN'
"""


def play(turn):
    def lead(order, seed):
        table = turn.imagine(seed)
        table.give(turn.side, order)
        while not table.result:
            side = table.waiting_for[0]
            table.give(side, table.suggested(side))
        return 2 * table.score[turn.side] - sum(table.score.values())

    return max(turn.candidates[:4], key=lambda order: sum(lead(order, seed) for seed in range(4)))
