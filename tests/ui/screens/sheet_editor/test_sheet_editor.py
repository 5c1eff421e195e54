import pygame
import pytest
from PIL import Image

from game.campaign.file import load_campaign
from game.content import load_catalogue, shipped_catalogue
from game.formats.files import MAPS
from game.ui.screens.sheet_editor.screen import SheetEditorScreen
from game.ui.screens.title.screen import TitleScreen


@pytest.fixture
def edit(drive):
    def start(kind=None, catalogue=None):
        ui = drive(TitleScreen)
        ui.saved = []
        ui.app.routes.open_sheet_editor(catalogue or load_catalogue(), kind, ui.saved.append)
        ui.settle()
        return ui

    return start


def fill(ui, key, words):
    ui.click(f"creature {key}")
    ui.type(words)


def pick(ui, key, *names):
    ui.click(f"creature {key}")
    for name in names:
        ui.type(name)
        ui.press("enter")
    if ui.spot("Done"):
        ui.click("Done")


def own(data_folder, text="[creatures.grub]\nhp = 9  # soft\n"):
    (data_folder / "content").mkdir(parents=True, exist_ok=True)
    (path := data_folder / "content" / "mine.toml").write_text(text, "utf-8")
    return path


@pytest.mark.slow
def test_a_monster_is_made_while_its_sheet_and_price_follow(edit):
    ui = edit()
    assert ui.spot("save creature").disabled == "Give it a name."
    ui.type("Mine Lurker")
    assert ui.sees("9 points")
    fill(ui, "max_hp", "30")
    ui.press("up")
    ui.click("Raise Natural armour")
    pick(ui, "hands", "greataxe")
    pick(ui, "armour", "leather")
    pick(ui, "traits", "regeneration", "cleave")
    ui.click("remove traits cleave")
    ui.click("creature caster")
    pick(ui, "caster.spells", "magic missile", "fireball")
    assert ui.sees("It has no slot for Fireball.")
    fill(ui, "slots 3", "1")
    pick(ui, "figure", "troll")
    ui.choose("choose orders", "Rushes in")
    ui.click("creature hero")
    assert ui.sees("Greataxe +4, 1d12+3") and ui.sees("31 / 31")
    shown = ui.texts()
    ui.click("save creature")
    assert ui.saved == ["mine-lurker"] and isinstance(ui.screen, TitleScreen)
    catalogue = load_catalogue()
    entry = catalogue.entries["mine-lurker"]
    assert (entry.max_hp, entry.natural_armour, entry.armour, entry.figure) == (31, 1, "leather", "troll")
    assert (entry.hands, entry.traits, entry.orders) == (("greataxe",), ("regeneration",), "rush")
    assert (entry.caster.spells, entry.caster.slots) == (("magic-missile", "fireball"), (2, 0, 1))
    assert f"{catalogue.price('mine-lurker')} points" in shown
    assert "mine-lurker" in load_campaign(MAPS / "campaign" / "tallow-deep.toml").roster


@pytest.mark.slow
def test_each_mistake_is_shown_in_the_loaders_words_and_can_be_undone(edit):
    ui = edit("orc")
    fill(ui, "max_hp", "1.000")
    fill(ui, "reach", "10")
    assert ui.sees("Hit points: must be a whole number with no separator")
    assert ui.sees("Reach: is in squares of 5 feet")
    ui.click("save creature")
    assert not ui.saved
    ui.press("ctrl+z", "ctrl+z", "ctrl+s")
    assert ui.saved == ["my-orc"]
    assert load_catalogue().creatures["orc"] == shipped_catalogue().creatures["orc"]


def test_leaving_asks_only_if_something_would_be_lost(edit, data_folder):
    ui = edit("orc")
    ui.click("Raise Hit points")
    ui.press("esc")
    assert ui.sees("Leave without saving?")
    ui.click("Cancel")
    for kind in pygame.WINDOWCLOSE, pygame.QUIT:
        pygame.event.post(pygame.Event(kind))
    ui.settle()
    assert ui.sees("Quit without saving?")
    ui.click("Cancel")
    ui.click("Lower Hit points")
    ui.press("esc")
    assert isinstance(ui.screen, TitleScreen)
    assert not (data_folder / "content").exists()


@pytest.mark.slow
def test_a_big_photograph_becomes_an_upright_token_in_the_content_folder(edit, tmp_path, data_folder):
    photo, exif = Image.new("RGB", (3000, 2000), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 1500, 2000))
    exif[0x0112] = 6
    photo.save(tmp_path / "IMG 1.JPG", exif=exif)
    (tmp_path / "notes.png").write_text("words", "utf-8")
    ui = edit()
    ui.type("../CON")
    ui.drop_file(tmp_path / "notes.png")
    assert ui.sees("notes.png: is not a picture")
    ui.click("OK")
    ui.drop_file(tmp_path / "IMG 1.JPG")
    assert not (data_folder / "content").exists()
    ui.click("save creature")
    sheet, copy = load_catalogue().creatures["my-con"], data_folder / "content" / "pictures" / "my-con.png"
    assert (sheet.name, sheet.figure) == ("../CON", str(copy.resolve()))
    token = pygame.image.load(copy)
    assert token.get_at((256, 60)).r > 200 and token.get_at((256, 450)).b > 200
    assert token.get_at((5, 5)).a == 0


@pytest.mark.slow
def test_renaming_keeps_the_kind_and_a_changed_file_is_asked_about(edit, data_folder):
    own(data_folder)
    ui = edit("grub")
    fill(ui, "name", " king")
    path = own(data_folder, "[creatures.grub]\nhp = 11  # harder\n")
    ui.click("save creature")
    ui.click("Save into it")
    assert ui.saved == ["grub"]
    assert path.read_text("utf-8") == '[creatures.grub]\nhp = 11  # harder\nname = "Grub king"\n'


@pytest.mark.slow
def test_a_read_only_file_leaves_the_sheet_open_to_be_saved_as_a_copy(edit, data_folder):
    own(data_folder).chmod(0o444)
    ui = edit("grub")
    fill(ui, "max_hp", "50")
    ui.click("save creature")
    assert ui.sees("is read-only")
    ui.click("OK")
    ui.click("Save a copy")
    assert [load_catalogue().entries[it].max_hp for it in ("grub", *ui.saved)] == [9, 50]


def test_a_copy_of_a_maps_creature_names_what_only_that_map_has(edit, tmp_path, monkeypatch):
    monkeypatch.setattr("game.content.editing.MAPS", tmp_path / "maps")
    own(tmp_path / "maps", '[items.fork]\ndamage = "1d4"\n[creatures.cook]\nhands = ["fork"]\n')
    ui = edit("cook", load_catalogue(tmp_path / "maps" / "content"))
    assert ui.sees("unknown item 'fork'")
    ui.click("remove hands fork")
    ui.click("save creature")
    assert ui.saved == ["my-cook"]


@pytest.mark.slow
def test_the_bestiary_replaces_one_of_the_games_and_deletes_the_replacement(drive):
    ui = drive(TitleScreen)
    ui.app.routes.open_rule("creature orc")
    ui.settle()
    ui.click("Edit sheet")
    fill(ui, "max_hp", "77")
    ui.click("Replace the original")
    ui.click("Replace")
    assert ui.screen.page.title == "Orc" and "77" in ui.texts()
    ui.click("Edit sheet")
    ui.click("delete creature")
    assert ui.sees("The game's own will be back")
    ui.click("Delete")
    assert ui.screen.page.title == "Orc" and "77" not in ui.texts()


@pytest.mark.slow
def test_a_creature_made_in_the_army_picker_can_be_fielded_at_once(drive):
    ui = drive(TitleScreen)
    ui.press("s")
    ui.click("army red")
    ui.click(next(it.key for it in ui.screen.tree.scene.spots if it.key.startswith("dismiss red")))
    ui.click("New creature")
    assert isinstance(ui.screen, SheetEditorScreen)
    ui.type("Grub")
    fill(ui, "points", "1")
    ui.click("save creature")
    ui.click("add grub")
    ui.click("Done")
    ui.click("Deploy")
    ui.press("enter")
    assert "Grub" in [it.name for it in ui.screen.match.state.creatures.values()]
