"""The part of the form that says who a creature is."""

from functools import partial

from game.content.orders import describe_orders, read_orders
from game.engine.sheet import SIZE_SPAN
from game.ui.art import theme
from game.ui.screens.sheet_editor.fields import Fields
from game.ui.widgets import Button, Checkbox, Column, Dropdown, Option, Text, Widget, caption

_ORDERS = "", "rush", "hold", "guard", "keep distance", "wait 6", "wait 6, then rush"


def identity(form: Fields) -> Widget:
    draft = form.draft
    model = draft.catalogue.entries.get(draft["like"])
    like = Button(
        f"Like {model.name}" if model else "Like another creature…",
        partial(form.browse, "like"),
        icon="ui/search",
        align="start",
        key="creature like",
        tip="Start again from any creature, and change what you please.",
        grow=1,
    )
    sizes = [Option(it, it.title() + (f" ({n}×{n})" if n > 1 else "")) for it, n in SIZE_SPAN.items()]
    bands = [Option(band, band) for band in draft.catalogue.bands]
    orders = [Option(it, describe_orders(read_orders(it)) or "None") for it in _ORDERS]
    size = Dropdown(sizes, draft["size"], partial(form.set, "size"), key="creature size", grow=1)
    hero = Checkbox("A hero, who can join a campaign's party", draft["hero"], partial(form.set, "hero"))
    hero.key = "creature hero"
    rows = [
        caption("Who it is"),
        form.line("Name", "name", form.text("name", "What is it called?", autofocus=not draft.replaces)),
        _namesake(form),
        form.line("Start", "like", like),
        form.line("Role", "role", form.text("role", "Such as Orc raider"), tip="Shown on its card."),
        form.line("Note", "note", form.text("note", "Its one idea"), tip="Shown on its sheet."),
        form.line("Size", "size", size),
        form.line(
            "Band",
            "band",
            form.text("band", "Heroes" if draft["hero"] else "Other creatures"),
            _suggestions(form, "band", bands),
            tip="Its tab in the army picker, and its chapter of the bestiary.",
        ),
        form.line(
            "Orders",
            "orders",
            form.text("orders", "None"),
            _suggestions(form, "orders", orders),
            tip="How the computer plays it, unless a map says otherwise.",
        ),
        hero,
    ]
    return Column(rows, gap=10)


def _suggestions(form: Fields, key: str, options: list[Option[str]]) -> Widget:
    return Dropdown[str | None](
        [Option(it.value, it.label) for it in options],
        None,
        partial(form.set, key),
        placeholder="Pick",
        key=f"choose {key}",
        width=72,
    )


def _namesake(form: Fields) -> Widget | None:
    draft, name = form.draft, form.draft["name"].strip().casefold()
    others = (it.name.casefold() for kind, it in draft.catalogue.entries.items() if kind != draft.kind)
    if name not in others:
        return None
    return Text(
        f"Another creature has this name. Both are kept; maps call this one {draft.kind}.", 14, theme.GOLD
    )
