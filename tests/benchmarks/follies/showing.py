"""A turn as text: the board as it began, who is who, and what was done and why."""

from string import ascii_lowercase

from game.engine.grid import square_name

_MARGIN = 9
"""How many squares are shown on each side of the creature."""


def shown(turn):
    """The creature is @, its friends are capitals, a goal is * and a closed door is |."""
    state, me = turn.start, turn.me
    window = set(state.grid.around(me.at, _MARGIN, me.span))
    signs = {at: "*" for it in state.objectives for at in it.squares}
    signs |= {it.square: "%" for it in state.zones} | dict.fromkeys(state.grid.closed_doors, "|")
    others = [it for it in state.creatures.values() if it.conscious and it.id != me.id]
    key = []
    for letter, it in [("@", me), *zip(ascii_lowercase, others, strict=False)]:
        sign = letter.upper() if it.team == me.team else letter
        signs |= dict.fromkeys(it.squares, sign)
        about = [f"{it.hp}/{it.max_hp}", *(item.id for item in it.hands), *it.conditions, it.orders.do]
        key.append(f"{sign} {it.name} {square_name(it.at)} {' '.join(filter(None, about))}")
    columns, rows = (sorted(set(it)) for it in zip(*window, strict=True))
    board = ["   " + "".join(square_name((x, 0))[-2] for x in columns)]
    board += [f"{y + 1:2} " + "".join(signs.get((x, y), state.grid[x, y]) for x in columns) for y in rows]
    height = max(len(board), len(key))
    board, key = (it + [""] * (height - len(it)) for it in (board, key))
    lines = [f"{left:{len(columns) + 5}}{right}".rstrip() for left, right in zip(board, key, strict=True)]
    return "\n".join(lines + [f"  [{act.command.do}] {act.reason}".rstrip() for act in turn.acts])
