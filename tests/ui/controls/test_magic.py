from game.engine.commands import Cast

MAGE = """
creatures.A.caster.level = 3
creatures.A.caster.slots = [2, 1, 1]
creatures.A.caster.spells = ["burning-hands", "magic-missile", "wither", "fireball"]
"""


def test_a_cone_shows_who_is_caught_and_flags_friends(table):
    t = table(".....\nA.oB.\n.....", MAGE)
    t.click("cast")
    t.click("burning-hands")
    t.point("c2")
    assert sorted(tag.text for tag in t.overlay.tags) == ["Friend! Saves 50%", "Saves 50%"]
    t.pick("c2")
    assert t.sent == [Cast("burning-hands", aim="e")]
    assert (t["o"].hp, t["B"].hp) == (11, 11)


def test_a_threatened_caster_sees_both_ways_and_chooses(table):
    t = table("Ao...", MAGE)
    t.click("cast")
    t.click("magic-missile")
    assert t.sees("25%") and t.sees("Risk the blow")
    t.point("o")
    assert t.overlay.provoked
    t.click("defensively")
    t.point("o")
    assert not t.overlay.provoked
    t.pick("o")
    assert t.sent[0].defensive and t["A"].slots[0] == 1


def test_depthcasting_and_overcasting_show_their_price_first(table):
    t = table("A......o", MAGE)
    t.click("cast")
    t.click("fireball")
    assert t.sees("deals you 1d6")
    t.click("magic-missile")
    assert t.sees("3d4+3, for 1 Weavestrain")
    t.click("depth")
    t.pick("o")
    assert (t["A"].weavestrain, t["o"].hp) == (1, 8)


def test_with_no_free_hand_the_refusal_offers_the_way_out(table):
    t = table("A....o", MAGE + 'creatures.A.hands = ["mace", "shield"]')
    t.click("cast")
    t.click("wither")
    assert t.sees("needs a free hand")
    t.click("stow shield")
    t.click("legs")
    t.pick("o")
    assert [it.do for it in t.sent] == ["stow", "cast"]
    assert t["o"].wounded == ("legs",)


HEALER = 'creatures.A.caster = { level = 1, slots = [1], spells = ["cure-light-wounds"] }\n'


def test_a_touch_spell_walks_to_its_patient(table):
    t = table("A...B......o", HEALER + "creatures.B.hp = -2")
    for key in ("cast", "cure-light-wounds"):
        t.click(key)
    t.pick("B")
    assert (t["A"].at, t["B"].hp) == ((3, 0), 2)


def test_a_walk_that_ends_under_threat_shows_the_chance_to_cast(table):
    t = table("A.#..\n...Bo\n###..", HEALER + "creatures.B.hp = 5\ncreatures.o.hands = ['longspear']")
    for key in ("cast", "cure-light-wounds"):
        t.click(key)
    t.point("B")
    assert t.sees("Cast risking the blow: ") and t.overlay.provoked


def test_healing_someone_unhurt_is_flagged(table):
    t = table("AB....o", HEALER)
    for key in ("cast", "cure-light-wounds"):
        t.click(key)
    t.point("B")
    assert t.sees("has lost no HP")


def test_what_cannot_be_read_or_depthcast_is_dimmed(table):
    rest = 'creatures.A.weavestrain = 3\ncreatures.A.pack = ["scroll-of-wither"]\n'
    t = table("A...o", MAGE + rest + 'creatures.A.conditions = ["blinded"]')
    t.click("pack")
    assert "blinded" in t.spot("use scroll-of-wither").disabled.reason
    t.press("esc")
    t.click("prepare")
    t.click("blast")
    assert t.spot("Depthcast").disabled.rule == "weavestrain"
