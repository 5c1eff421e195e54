import pygame
import pytest

from game.ui.screens.title.screen import TitleScreen
from game.ui.widgets import Anchor, TextField
from game.ui.widgets.keyboard import key_name
from tests.ui.sketches import showing

WINDOWS_ALTGR = pygame.KMOD_LCTRL | pygame.KMOD_RALT


@pytest.mark.parametrize(
    ("key", "place", "typed", "held", "name"),
    [
        pytest.param("q", pygame.KSCAN_A, "q", 0, "q", id="French q"),
        pytest.param("&", pygame.KSCAN_1, "&", 0, "1", id="French top row"),
        pytest.param("-", pygame.KSCAN_6, "-", 0, "6", id="French 6, which types minus"),
        pytest.param(")", pygame.KSCAN_MINUS, ")", 0, "-", id="French minus"),
        pytest.param("à", pygame.KSCAN_0, "à", 0, "0", id="French 0"),
        pytest.param(",", pygame.KSCAN_M, ",", 0, ",", id="French comma"),
        pytest.param(";", pygame.KSCAN_COMMA, ".", pygame.KMOD_LSHIFT, ".", id="French full stop"),
        pytest.param(";", pygame.KSCAN_COMMA, ";", 0, ";", id="French semicolon"),
        pytest.param("$", pygame.KSCAN_RIGHTBRACKET, "$", 0, "]", id="French bracket"),
        pytest.param("+", pygame.KSCAN_1, "+", 0, "1", id="Czech 1, which types plus"),
        pytest.param("=", pygame.KSCAN_MINUS, "=", 0, "=", id="Czech equals"),
        pytest.param("ú", pygame.KSCAN_LEFTBRACKET, "ú", 0, "[", id="Czech bracket"),
        pytest.param(";", pygame.KSCAN_Q, ";", 0, "q", id="Greek q"),
        pytest.param("б", pygame.KSCAN_COMMA, "б", 0, ",", id="Russian comma"),
        pytest.param("ю", pygame.KSCAN_PERIOD, "ю", 0, ".", id="Russian full stop"),
        pytest.param("ъ", pygame.KSCAN_RIGHTBRACKET, "ъ", 0, "]", id="Russian bracket"),
        pytest.param("+", pygame.KSCAN_RIGHTBRACKET, "+", 0, "+", id="German plus"),
        pytest.param("9", pygame.KSCAN_9, "]", WINDOWS_ALTGR, "]", id="German bracket on Windows"),
        pytest.param("x", pygame.KSCAN_X, "ź", WINDOWS_ALTGR, "alt+x", id="Polish ź does not cut"),
        pytest.param("-", pygame.KSCAN_6, "6", pygame.KMOD_LSHIFT, "6", id="French 6"),
        pytest.param("1", pygame.KSCAN_1, "+", pygame.KMOD_LSHIFT, "+", id="Swiss plus"),
        pytest.param("8", pygame.KSCAN_8, "[", pygame.KMOD_RALT, "[", id="German bracket"),
        pytest.param("ö", pygame.KSCAN_SEMICOLON, "Ö", pygame.KMOD_LSHIFT, "", id="German Ö"),
        pytest.param("я", pygame.KSCAN_Z, "", pygame.KMOD_LCTRL, "ctrl+z", id="Russian undo"),
        pytest.param("z", pygame.KSCAN_Z, "z", pygame.KMOD_LMETA, "ctrl+z", id="Mac undo"),
    ],
)
def test_keys_are_named_alike_on_any_layout(key, place, typed, held, name):
    pygame.display.init()
    assert (
        key_name(pygame.Event(pygame.KEYDOWN, key=ord(key), scancode=place, unicode=typed, mod=held)) == name
    )


def test_a_key_with_no_name_presses_nothing(drive):
    player = drive(TitleScreen)
    before = list(player.app.screens)
    player.type("ö")
    assert player.app.screens == before


def test_a_russian_letter_is_typed_unless_ctrl_is_held(drive):
    values = ["Ива"]
    player = drive(showing(lambda: TextField(values[-1], values.append, autofocus=True)))
    for held in (pygame.KMOD_LCTRL, 0):
        for kind in (pygame.KEYDOWN, pygame.TEXTINPUT, pygame.KEYUP):
            pygame.event.post(
                pygame.Event(kind, key=ord("ф"), scancode=pygame.KSCAN_A, unicode="ф", text="ф", mod=held)
            )
        player.settle()
    assert values == ["Ива", "ф"]


def test_a_field_of_several_rows_wraps_and_keeps_its_paragraphs(drive):
    values = ["marvellous " * 3 + "\nend"]
    player = drive(showing(lambda: Anchor(TextField(values[-1], values.append, rows=3, key="it", width=170))))
    box = player.find("it")
    player.click((box.right - 9, box.bottom - 12))
    player.type("!")
    player.press("home", "down")
    player.type("?")
    assert values[-1] == "marvellous marvellous ?marvellous \nend!"
