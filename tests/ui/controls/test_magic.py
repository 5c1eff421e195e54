from game.engine.commands import Cast

MAGE = """
creatures.A.caster.level = 3
creatures.A.caster.slots = [2, 1, 1]
creatures.A.caster.spells = ["burning-hands", "magic-missile", "wither", "fireball"]
"""


def test_a_cone_shows_who_is_caught_and_flags_friends(open_battle):
    player = open_battle(".....\nA.oB.\n.....", MAGE)
    player.click("cast")
    player.click("burning-hands")
    player.point("c2")
    assert sorted(tag.text for tag in player.overlay.tags) == ["Friend! Saves 50%", "Saves 50%"]
    player.pick("c2")
    assert player.sent == [Cast("burning-hands", aim="e")]
    assert (player["o"].hp, player["B"].hp) == (11, 11)


def test_a_threatened_caster_sees_both_ways_and_chooses(open_battle):
    player = open_battle("Ao...", MAGE)
    player.click("cast")
    player.click("magic-missile")
    assert player.sees("25%") and player.sees("Risk the blow")
    player.point("o")
    assert player.overlay.provoked
    player.click("defensively")
    player.point("o")
    assert not player.overlay.provoked
    player.pick("o")
    assert player.sent[0].defensive and player["A"].slots[0] == 1


def test_depthcasting_and_overcasting_show_their_price_first(open_battle):
    player = open_battle("A......o", MAGE)
    player.click("cast")
    player.click("fireball")
    assert player.sees("deals you 1d6")
    player.click("magic-missile")
    assert player.sees("3d4+3, for 1 Weavestrain")
    player.click("depth")
    player.pick("o")
    assert (player["A"].weavestrain, player["o"].hp) == (1, 8)


def test_with_no_free_hand_the_refusal_offers_the_way_out(open_battle):
    player = open_battle("A....o", MAGE + 'creatures.A.hands = ["mace", "shield"]')
    player.click("cast")
    player.click("wither")
    assert player.sees("needs a free hand")
    player.click("stow shield")
    player.click("legs")
    player.pick("o")
    assert [it.do for it in player.sent] == ["stow", "cast"]
    assert player["o"].wounded == ("legs",)


HEALER = 'creatures.A.caster = { level = 1, slots = [1], spells = ["cure-light-wounds"] }\n'


def test_a_touch_spell_walks_to_its_patient(open_battle):
    player = open_battle("A...B......o", HEALER + "creatures.B.hp = -2")
    for key in ("cast", "cure-light-wounds"):
        player.click(key)
    player.pick("B")
    assert (player["A"].at, player["B"].hp) == ((3, 0), 2)


def test_a_walk_that_ends_under_threat_shows_the_chance_to_cast(open_battle):
    player = open_battle(
        "A.#..\n...Bo\n###..", HEALER + "creatures.B.hp = 5\ncreatures.o.hands = ['longspear']"
    )
    for key in ("cast", "cure-light-wounds"):
        player.click(key)
    player.point("B")
    assert player.sees("Cast risking the blow: ") and player.overlay.provoked


def test_healing_someone_unhurt_is_flagged(open_battle):
    player = open_battle("AB....o", HEALER)
    for key in ("cast", "cure-light-wounds"):
        player.click(key)
    player.point("B")
    assert player.sees("has lost no HP")


def test_what_cannot_be_read_or_depthcast_is_dimmed(open_battle):
    rest = 'creatures.A.weavestrain = 3\ncreatures.A.pack = ["scroll-of-wither"]\n'
    player = open_battle("A...o", MAGE + rest + 'creatures.A.conditions = ["blinded"]')
    player.click("pack")
    assert "blinded" in player.spot("use scroll-of-wither").disabled.reason
    player.press("esc")
    player.click("prepare")
    player.click("blast")
    assert player.spot("Depthcast").disabled.rule == "weavestrain"
