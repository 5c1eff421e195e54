import pytest

from game.content import load_catalogue, shipped_catalogue
from game.formats.files import FileError

FEATS = "combat-reflexes combat-casting happy-feet medium-armour-master tough"
NAMED_BY_THE_RULES = """
dagger rapier longsword mace greataxe longspear shortbow light-crossbow bite leather chainmail full-plate
buckler shield tower-shield torch ore-sack healing-potion healers-kit
ray-of-frost burning-hands magic-missile cure-light-wounds elemental-weapon invisibility see-invisibility
blindness wither fireball regenerate
"""
CLEAN = """
[items.bone-knife]
damage = "1d8+2"
[creatures.ghoul]
max_hp = 12
armour = "full-plate"
hands = ["light-crossbow"]
pack = ["bone-knife", "healers-kit"]
"""
AS_TYPED = """
[Item."Bone Knife"]
Damage = "1D8 + 2"
[creature.Ghoul]
Max-HP =\N{NO-BREAK SPACE}"12"
armor = "Full Plate"
hands = "Light Crossbow"
pack = ["bone_knife", "Healer’s Kit"]
"""


def own(folder, text, encoding="utf-8"):
    folder.mkdir(exist_ok=True)
    (folder / "mine.toml").write_bytes(text.encode(encoding))
    return load_catalogue(folder)


def test_everything_that_the_rules_name_is_on_a_shipped_creature():
    found = set()
    for sheet in shipped_catalogue().creatures.values():
        items = sheet.hands + sheet.pack
        things = [
            *items,
            *(sheet.caster.spells if sheet.caster else ()),
            *(it.scroll for it in items),
            sheet.armour,
        ]
        found |= {*(trait.id for trait in sheet.traits), *(thing.id for thing in things if thing)}
    assert not {*NAMED_BY_THE_RULES.split(), *FEATS.split()} - found


def test_the_roster():
    catalogue = shipped_catalogue()
    assert len({catalogue.creatures[kind].role for kind in catalogue.heroes}) >= 8
    assert len(catalogue.creatures) - len(catalogue.heroes) >= 12 and len(catalogue.spells) >= 14
    assert any(spell.knocks_prone for spell in catalogue.spells.values())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_people_save_it_means_the_same_as_a_clean_one(tmp_path, encoding):
    typed = own(tmp_path / "a", AS_TYPED.replace("\n", "\r\n"), encoding)
    assert typed.creatures["ghoul"] == own(tmp_path / "b", CLEAN).creatures["ghoul"]
    assert typed.items["bone-knife"].weapon.damage.most == 10


def test_the_players_folder_adds_to_the_catalogue_and_a_map_folder_wins(tmp_path, data_folder):
    own(data_folder, CLEAN)
    catalogue = own(
        tmp_path / "maps",
        '[creatures.ghoul]\nlike = "ghoul"\nstrength = 18\n[items.longsword]\ndamage = "2d6"',
    )
    assert (catalogue.creatures["ghoul"].max_hp, catalogue.creatures["ghoul"].strength) == (12, 18)
    assert catalogue.creatures["skeleton"].hands[0].weapon.damage.most == 12
    assert shipped_catalogue().items["longsword"].weapon.damage.most == 8


def test_a_figure_is_found_beside_its_file_in_any_letter_case(tmp_path):
    (tmp_path / "Art").mkdir()
    (tmp_path / "Art" / "Ghoul.PNG").touch()
    catalogue = own(tmp_path, "[creatures.ghoul]\nfigure = 'art\\ghoul.png'")
    assert catalogue.creatures["ghoul"].figure.endswith("Ghoul.PNG")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[creatures.x]\nstrenght = 3", "creatures.x: unknown key 'strenght'; did you mean 'strength'?"),
        ("[creatures.x]\nstrength = 1000", "creatures.x.strength: must be a whole number from 1 to 100"),
        (
            "[creatures.x]\nhands = ['longswrod']",
            "creatures.x.hands: unknown item 'longswrod'; did you mean 'longsword'",
        ),
        ("[creatures.x]\nhands = ['greataxe', 'shield']", "more than two hands can hold"),
        ("[creatures.x]\nsize = 'vast'", "creatures.x.size: unknown value 'vast'"),
        ("[creatures.x]\nfigure = '../x.png'", "creatures.x.figure: there is no '../x.png'"),
        ("[creatures.x]\narmor = 'leather'\narmour = 'leather'", "given twice"),
        ("[items.x]\ndamage = '7d100'", "items.x.damage: '7d100' can roll more than the limit of 600"),
        (
            "[spells.x]\nlevel = 1\nshape = 'seen'\nrange = 5\ndamage = { dice = '9d8', per_levels = 1 }",
            "spells.x.damage: can grow past the limit of 600",
        ),
        ("[creatures.a]\nlike = 'z'\n[creatures.z]", "must be written above this entry"),
        ("[monsters.x]\nmax_hp = 3", "[creatures.x]"),
        ("[items.x]\ndamage = '999d6'", "items.x.damage: '999d6' is past the limit"),
        ("[items.x]\ndamage = '__import__(1)'", "is not dice"),
        ("[spells.x]\nlevel = 1", "spells.x: the key 'shape' is missing"),
        ("[spells.x]\nlevel = 1\nshape = 'ray'\nrange = 3", "a ray needs damage"),
        ("[creatures.x]\nsize = 'Tiny'", "did you mean 'small'"),
        ("[creatures.x]\nac = 15", "creatures.x.ac: is worked out"),
        ("[creatures.x]\nhp = 5\nmax_hp = 9", "creatures.x.hp: is another name for max_hp"),
        ("[creatures.x]\nreach = 5", "creatures.x.reach: is in squares"),
        ("[creatures.x]\nimmune_to = ['poisoned']", "belongs to a trait"),
        ("[traits.x]\nimmune_to = ['fire']", "for a kind of damage, write resists"),
        ("[items.x]\ndamage = '1d6'\nthrown = true", "items.x.thrown: is its range increment"),
        ("[items.x]\nlike = 'shield'\nbonus = 1", "a weapon needs damage"),
        ("version = 2\n[items.x]", "from a newer game"),
        ("[items.x]\nname = “x”", "use straight quotes"),
        ("x = " + "[" * 5000, "nested too deeply"),
        ("#" * 2**21, "larger than the limit"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_names_the_file_the_key_and_the_cure(tmp_path, text, message):
    with pytest.raises(FileError) as raised:
        own(tmp_path, text)
    assert "mine.toml" in str(raised.value) and message in str(raised.value)


def test_a_half_written_drill_is_not_content_and_stops_nothing(tmp_path):
    assert own(tmp_path, 'title = "x\nmap = "oA"') is shipped_catalogue()


def test_each_faulty_entry_is_listed_but_not_one_that_only_names_another(tmp_path):
    text = """
    spells.zap = { level = 1, shape = "seen", range = 3, damage = "1d6", half = true }
    items.glaive = { damage = "1d" }
    creatures.knight = { armour = "paper" }
    creatures.squire = { hands = ["Glaive"], pack = ["scroll-of-zap"] }
    creatures.page = { hands = ["daggerknight"] }
    """
    with pytest.raises(FileError, match=r"(?s)has 4 problems.*half needs a save.*glaive.damage.*'paper'"):
        own(tmp_path, text)


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("```", "remove the lines"),
        ("damage = 1d10", "in quotes"),
        ("half = True", "lower case"),
        ("[items.Bone Knife]", "with hyphens"),
    ],
)
def test_a_slip_in_toml_gets_its_cure(tmp_path, line, cure):
    with pytest.raises(FileError, match=cure):
        own(tmp_path, f"[items.knife]\n{line}\n")
