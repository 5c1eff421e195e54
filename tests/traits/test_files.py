"""What a player writes under `traits` and `conditions`, right and wrong."""

import re
from typing import get_args

import pytest

from game.content import descriptions, load_catalogue, shipped_catalogue
from game.engine import traits
from game.engine.dice import Formula
from game.formats.files import ASSETS, FileError
from tests.sweeps import sweep

MANUAL = (ASSETS.parent / "docs" / "traits.md").read_text("utf-8")


def loaded(folder, text):
    (folder / "mine.toml").write_text(text, "utf-8")
    return load_catalogue(folder)


def test_the_manuals_example_loads(tmp_path):
    wolf = loaded(tmp_path, MANUAL.split("```toml")[1].split("```")[0]).creatures["fen-wolf"]
    assert [trait.name for trait in wolf.traits] == ["Ankle biter", "Fen blood", "Howl"]
    assert wolf.hands[0].traits[0].gives[0].name == "Fevered"


@pytest.mark.parametrize(
    ("words", "worded"),
    [
        (traits.Stat, descriptions.STATS),
        (traits.Fact, descriptions.FACTS),
        (traits.Ban, descriptions.BANS),
        (traits.Waiver, descriptions.WAIVERS),
        (traits.Ending, descriptions.ENDINGS),
        (traits.Verb, descriptions.VERBS),
    ],
)
def test_every_word_of_a_clause_has_its_wording_and_is_in_the_manual(words, worded):
    assert set(get_args(words)) == set(worded) <= set(re.findall(r"`(.+?)`", MANUAL))


@pytest.mark.parametrize(
    ("written", "bonus"), sweep([("-2", -2), ('"−2"', -2), ('"+2"', 2), ('"- 2"', -2), ("2", 2)], quick=2)
)
def test_a_value_is_read_however_its_sign_is_typed(tmp_path, written, bonus):
    trait = loaded(
        tmp_path, f'[Traits."Bad Luck"]\nAdds = [{{ to = "Attack, AC", value = {written} }}]'
    ).trait("bad-luck")
    assert (trait.adds[0].to, trait.adds[0].value) == (("attack", "ac"), Formula(bonus=bonus))


def test_redefining_a_condition_changes_the_spells_that_give_it(tmp_path):
    catalogue = loaded(tmp_path, '[conditions.blinded]\nname = "Dazzled"\nforbids = ["sight"]')
    assert catalogue.spell("blindness").effect.name == "Dazzled"
    assert shipped_catalogue().spell("blindness").effect.name == "Blinded"


STING = '{ on = "hit", damage = 1 },'


def gives(name, other):
    return f'[conditions.{name}]\nsets_off = [{{ on = "hit", effect = "{other}", rounds = 1 }}]\n'


@pytest.mark.parametrize(
    ("text", "message"),
    sweep(
        [
            (
                '[creatures.x]\ntraits = ["tuogh"]',
                "creatures.x.traits: unknown trait 'tuogh'; did you mean 'tough'?",
            ),
            (
                '[creatures.x]\nfeats = ["tuogh"]',
                "creatures.x.feats: unknown trait 'tuogh'; did you mean 'tough'?",
            ),
            ('[items.x]\ntraits = ["tuogh"]', "items.x.traits: unknown trait 'tuogh'; did you mean 'tough'?"),
            ('[traits.x]\nforbid = ["sight"]', "traits.x: unknown key 'forbid'; did you mean 'forbids'?"),
            (
                '[traits.x]\nwaives = ["covr"]',
                "traits.x.waives[1]: unknown value 'covr'; did you mean 'cover'?",
            ),
            (
                '[traits.x]\nadds = [{ to = "atack", value = 1 }]',
                "adds[1].to[1]: unknown value 'atack'; did you mean",
            ),
            ('[traits.x]\nicon = "venon"', "traits.x.icon: unknown icon 'venon'; did you mean 'venom'?"),
            (
                gives("a", "sikc") + "[conditions.sick]",
                "a.sets_off[1].effect: unknown trait 'sikc'; did you mean 'sick'?",
            ),
            (gives("a", "a"), "conditions.a: gives itself again (a gives a)"),
            (gives("a", "b") + gives("b", "a"), "cannot set each other off in a loop"),
            (
                "".join(map(gives, "abcd", "bcde")) + "[conditions.e]",
                "conditions.a: begins a chain of more than 4",
            ),
            ('[traits.x]\nadds = [{ to = "ac", value = "1d4" }]', "only damage takes dice"),
            ('[traits.x]\nadds = [{ to = "damage", value = "-1d4" }]', "dice cannot be taken away"),
            ('[traits.x]\nadds = [{ to = "damage", value = "21d6" }]', "more than the limit of 120"),
            ('[traits.x]\nadds = [{ to = "will", value = 1, when = "flanking" }]', "known only of an attack"),
            ('[traits.x]\nadds = [{ to = "will" }]', "adds nothing"),
            ('[traits.x]\nsets_off = [{ on = "hit", healing = 2 }]', "cannot heal"),
            ('[traits.x]\nsets_off = [{ on = "hit", effect = "blinded" }]', "an effect needs rounds"),
            ('[traits.x]\npower = { shape = "cone", damage = "1d6" }', "needs a range"),
            ('[creatures.x]\ntraits = ["blinded"]', "'blinded' is a condition"),
            ('[traits.x]\nforbids = ["actions"]\n[items.y]\ntraits = ["x"]', "can only be given for a time"),
            ('[traits.x]\nadds = [{ to = "ac", value = 1, when = "melee, ranged" }]', "never hold together"),
            ('[traits.x]\nsets_off = [{ on = "hit", damage = 1, rounds = 2 }]', "rounds: needs an effect"),
            ('[traits.x]\npower = { shape = "self", healing = 1, radius = 2 }', "radius: means nothing"),
            (
                '[traits.x]\npower = { shape = "self", effect = "warded", rounds = 2 }',
                "power: is for an effect",
            ),
            ('[traits.x]\nends_on = ["damage"]\n[creatures.y]\ntraits = ["x"]', "has ends_on"),
            (
                "".join(f"[traits.{it}]\nsets_off = [{STING * 3}]\n" for it in "ab")
                + '[items.c]\ntraits = ["a"]\n[creatures.d]\nhands = ["c"]\ntraits = ["b"]',
                "creatures.d.traits: sets off more than the limit of 4",
            ),
            ('[traits.x]\nsets_off = [{ on = "hit", damage = "7d6" }]', "more than the limit of 36"),
            ('[traits.x]\nresists = [{ to = "fire" }]', "resists[1]: does nothing"),
            ('[traits.x]\nresists = [{ to = "fier", less = 2 }]', "did you mean 'fire'?"),
            (
                '[traits.x]\nimmune_to = ["poisond"]',
                "immune_to: unknown trait 'poisond'; did you mean 'poisoned'?",
            ),
            ('[traits.x]\nsets_off = [{ on = "fall", damage = 3 }]', "needs shape"),
            ('[traits.x]\nsets_off = [{ on = "fall", shape = "around", damage = 3 }]', "needs a range"),
            ('[traits.x]\nsets_off = [{ on = "turn-start", pushes = 1 }]', "pushes: is only for"),
            (
                '[traits.x]\npower = { shape = "self", cost = "free", at_will = true, healing = 1 }',
                "at_will: is for",
            ),
            (
                '[traits.x]\npower = { shape = "seen", range = 3, zone = "web", rounds = 1 }',
                "needs one of the shapes",
            ),
            (
                '[traits.x]\npower = { shape = "cone", range = 3, zone = "webb", rounds = 1 }',
                "did you mean 'web'?",
            ),
            ('[spells.x]\nlevel = 1\nshape = "burst"\nrange = 3\nzone = "web"', "a zone needs rounds"),
            ("[zones.x]", "zones.x: does nothing"),
            ('[zones.x]\ndifficult = true\nsave = "reflex"', "zones.x.save: has nothing to save against"),
            (
                '[traits.x]\nsets_off = [{ on = "hit", when = ["ranged"], effect = "held", '
                "while_threatened = true }]",
                "while_threatened: is not for a ranged attack",
            ),
            (
                '[zones.x]\neffect = "y"\n'
                '[conditions.y]\npower = { shape = "cone", range = 1, zone = "x", rounds = 1 }',
                "in a loop",
            ),
            ("[conditions.prone]", "is built into the rules"),
            ("[traits.x]\n[conditions.x]", "is both a trait and a condition"),
        ],
        quick=2,
    ),
)
def test_a_mistake_is_named_with_its_file_and_key(tmp_path, text, message):
    with pytest.raises(FileError, match=rf"mine\.toml: .*{re.escape(message)}"):
        loaded(tmp_path, text)


def test_a_creature_is_not_blamed_for_its_faulty_trait(tmp_path):
    with pytest.raises(FileError) as raised:
        loaded(tmp_path, '[traits.x]\nwaives = ["covr"]\n[creatures.y]\ntraits = ["x"]')
    assert "creatures.y" not in str(raised.value)
