from functools import partial

import pygame
import pytest

from game.engine.checks import Refusal
from game.ui.art import text
from game.ui.widgets import (
    Anchor,
    Button,
    Canvas,
    Clickable,
    Column,
    Dropdown,
    Floating,
    Label,
    Option,
    Panel,
    Row,
    Scroll,
    Slider,
    Stack,
    Text,
    TextField,
    Widget,
)
from tests.ui.sketches import showing


@pytest.fixture
def form(drive):
    """Opens `build(values, setter)`, in the middle of a screen."""

    def start(build, **values):
        player = drive(showing(lambda: Anchor(build(values, lambda key: partial(values.__setitem__, key)))))
        return player, values

    return start


def test_a_button_answers_the_mouse_its_hotkey_and_the_focus(drive):
    done = []
    buttons = [Button(name, partial(done.append, name), hotkey=name[0]) for name in ("one", "two")]
    player = drive(showing(lambda: Anchor(Row(buttons))))
    player.click("one")
    player.press("t", "tab", "right", "enter")
    player.drag("one", (1, 1))
    assert done == ["one", "two", "two"]


def test_a_held_key_acts_once(drive):
    done = []
    player = drive(showing(lambda: Button("End", partial(done.append, 1), hotkey="space")))
    for _ in range(3):
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_SPACE, mod=0, unicode=" ", scancode=0))
    player.settle()
    assert done == [1]


@pytest.mark.parametrize("way", ["key", "notice"])
def test_a_refused_button_says_why_and_leads_to_its_rule(drive, monkeypatch, way):
    opened, why = [], Refusal("step", "You have moved.")
    player = drive(showing(lambda: Anchor(Button("Step", pytest.fail, disabled=why))))
    monkeypatch.setattr(player.app.routes, "open_rule", opened.append)
    player.hover("Step")
    assert player.sees("You have moved.")
    if way == "key":
        player.press("f1")
    else:
        player.patient = False
        player.click("Step")
        player.click(player.app.notices.scene(player.screen.tree.scene).covered[0].center)
    assert opened == ["step"]


def test_a_long_drop_down_scrolls_and_closes_without_choosing(form):
    options = [Option(n, f"Number {n}") for n in range(40)]
    player, values = form(lambda v, set_: Dropdown(options, v["n"], set_("n"), key="n"), n=0)
    player.choose("n", "Number 33")
    player.click("n")
    player.press("esc")
    assert (values["n"], player.texts()) == (33, ["Number 33"])


def test_a_text_field_edits_and_keeps_letters_from_hotkeys(form):
    def build(values, set_):
        return Row(
            [TextField(values["s"], set_("s"), key="s", longest=6), Button("No", pytest.fail, hotkey="a")]
        )

    player, values = form(build, s="Bo")
    player.click("s")
    player.press("ctrl+a")
    player.type("Anna")
    player.press("left", "backspace", "home")
    player.type("Joanne")
    assert values["s"] == "JoaAna"


def test_a_text_field_cuts_and_pastes(form, monkeypatch):
    clipboard = []
    monkeypatch.setattr(pygame.scrap, "put_text", clipboard.append)
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: clipboard[-1])
    player, values = form(lambda v, set_: TextField(v["s"], set_("s"), autofocus=True), s="Zoë")
    player.press("ctrl+x", "ctrl+v", "ctrl+v")
    assert values["s"] == "ZoëZoë"


def busy(*_):
    raise pygame.error("Couldn't open clipboard")


@pytest.mark.parametrize("read", [busy, lambda: "", b"\xff".decode], ids=["busy", "empty", "not text"])
def test_a_busy_clipboard_leaves_the_text_as_it_was(form, monkeypatch, read):
    monkeypatch.setattr(pygame.scrap, "put_text", busy)
    monkeypatch.setattr(pygame.scrap, "get_text", read)
    player, values = form(lambda v, set_: TextField(v["s"], set_("s"), autofocus=True), s="Zoë")
    player.press("ctrl+c", "ctrl+x", "ctrl+v")
    assert values["s"] == "Zoë"


def test_a_slider_stays_within_its_ends(form):
    player, values = form(lambda v, set_: Slider(v["x"], set_("x"), key="x"), x=0.5)
    player.drag("x", (1279, 0))
    assert values["x"] == 1
    player.press("tab", "left")
    assert values["x"] == 0.95


def test_a_list_follows_its_end_until_it_is_scrolled_away(form):
    def build(values, _):
        return Scroll(
            Column([Label(f"line {n}.") for n in range(values["n"])]), most=100, stick_to_end=True, key="list"
        )

    player, values = form(build, n=30)
    for count, follows in (40, True), (50, False):
        values["n"] = count
        player.screen.invalidate()
        player.settle()
        assert player.sees(f"line {count - 1}.") == follows
        player.wheel("list", 2)


def test_a_panel_keeps_clicks_from_the_canvas_beneath(drive):
    clicks = []
    canvas = Canvas(
        lambda *_: None,
        lambda event: clicks.append(event.pos) if event.type == pygame.MOUSEBUTTONUP else None,
    )
    player = drive(showing(lambda: Stack([canvas, Anchor(Panel(Label("Panel")))])))
    player.click("Panel")
    player.click((5, 5))
    assert clicks == [(5, 5)]


def test_cargo_is_dropped_where_it_is_dragged(drive):
    dropped = []
    target = Clickable(Label("Box"), on_drop=lambda cargo, _: dropped.append(cargo))
    player = drive(showing(lambda: Anchor(Row([Clickable(Label("Orc"), cargo="orc"), target], gap=50))))
    player.drag("Orc", "Box")
    assert dropped == ["orc"]


@pytest.mark.parametrize("near", [(0, 0), (600, 340), (1230, 670)])
def test_a_floating_card_covers_nothing_it_must_spare_and_stays_in_the_window(drive, near):
    near = pygame.Rect(near, (50, 50))
    spared = near.move(0, 60)
    player = drive(
        showing(lambda: Stack([Floating(Widget(width=300, height=200, key="card"), near, [spared])]))
    )
    card = player.spot("card").rect
    assert card.collidelist([near, spared]) < 0 and player.app.surface.get_rect().contains(card)


def test_text_wraps_within_its_room_whatever_it_holds():
    for words in "a few short words " * 9, "x" * 200, "tab\tand\0nul " * 9:
        width, height = Text(words).size(120)
        assert width <= 120.1 and height > 40
    assert text.width("flip a switch", 15) == pytest.approx(
        sum(text.width(w, 15) for w in ("flip", " a ", "switch"))
    )


def test_the_interface_scales_with_the_window(drive):
    player = drive(showing(lambda: Anchor(Widget(width=100, height=50, key="box"))))
    assert player.find("box").size == (80, 40)
    player.resize((1920, 1080))
    assert player.find("box").size == (120, 60)
