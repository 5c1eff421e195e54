"""The veteran's taste. Values are in a unit that is about one hit point of damage to an ordinary foe."""

ROUNDS_LEFT = 3.0
"""A creature's power is what it would deal in this many rounds."""
HIT_POINT = 0.56
"""What a hit point is worth, whoever has it."""
PROGRESS = 0.74
"""The share of a creature's power that is won by wearing it down. The rest comes when it falls."""
CAUTION = 0.93
"""How much a blow that may come counts against one struck now, once the lines have met."""
CAUTION_APART = 1.1
"""The same until they do."""
FLIGHT = 1.5
"""How many times as cautious a side is that falls back."""
SHOT_DOWN = 0.35
"""The same of a hurt fighter whom shots will soon fell if it stays away. The fight pulls as much harder."""
COMMITMENT = 0.62
"""The share of the foes' first blows that a side expects to take, once it has gathered to advance."""
ENGAGED = 0.35
"""The same once the lines have met."""
URGENCY = 1.8
"""How many times as hard the fight pulls on a side that advances."""
JOINING = 1.3
"""The same once the lines have met."""
SCREENING = 0.1
"""The same on its fighters while its shooters are winning, which puts them on the side towards the foe."""
FINISHING = 0.42
"""How much more it is worth to hurt a foe whom its friends could finish."""
LATER = 0.5
"""How much a friend counts for in that who acts only after the foe."""
AMBUSH = 0.97
"""How likely a foe who has prepared is to strike whoever comes near or into sight."""
DRAWN = 0.45
"""How much of that blow a side that has gathered will have to take in any case."""
STANDS = 0.51
"""How likely such a foe is to come on in its next turn, rather than wait again."""
FRIENDLY_FIRE = 1.5
"""What a friend's loss counts for against a foe's, when its own spell is the cause."""
CHARGES = 0.67
"""How likely a foe is to charge when nothing else gets it there."""
SHIFTS = 0.48
"""How likely a shooter is to find a clear shot by moving."""
BLUNDERS = 0.32
"""How likely a threatened foe is to provoke, when it could step away."""
PROSPECT = 0.3
"""The worth of being placed to attack next turn, as a share of that attack."""
PULL = 0.06
"""The worth of each square nearer the fight, as a share of an attack."""
HEALING = 1.3
"""A hit point healed, against one dealt."""
REFIT = 1.5
"""For how many rounds a change of weapon or shield is counted."""
SLOT = 0.29
"""The price of each level of a spell slot."""
PREPARED = 0.8
"""The worth of a prepared attack that looks sure to fire, against one made now."""
LOADED = 0.3
"""Starting a turn loaded leaves a move free, which is worth this share of a shot."""
STRAIN = 1.1
"""The price of a stack of Weavestrain, for each spell that it would make Overcast."""
TARGETED = 0.6
"""How many attacks a creature can expect in a round."""
FOCUS = 8.0
"""The damage that a creature takes in a round once it is singled out."""
CHOOSINESS = 4.9
"""How surely a foe picks the better of two targets. At 1 it would attack both."""
THRIFT = 0.77
"""How much a Reaction kept for later counts against one spent now."""
SPLASH = 0.35
"""How likely a foe's area spell is to catch both of two friends who stand close."""
RECOVERY = 2.0
"""How many rounds of a creature's recovery count as hit points that it has already."""
FLOORED = 0.32
"""The share of a round that being knocked prone costs."""
MOBILITY = 0.3
"""The share of a creature's offence that it loses with all its speed, unless it has yet to come to blows."""
SCATTERS = 0.7
"""The share of its own wind-up that it counts on, in blows that land or in foes driven from their places."""
LINGERS = 0.25
"""The share of a wind-up that still counts against one who is free to leave it."""
WASTE = 0.7
"""The price of throwing a weapon from afar, as a share of what the range takes off the attack."""
FREEDOM = 1.0
"""What not being held is worth, beyond what it does for its blows and its speed."""
DRIVEN_OFF = 0.15
"""The share of a round that it costs to be pushed out of reach."""
WATCHED = 0.9
"""How likely a foe is to move, attack or cast in its turn, and still be there to hit."""
RECKLESS = 0.1
"""How much an attack of opportunity counts when it rushes, or its patience has run out."""
SUNK = 0.02
"""How much a zone counts that it will have to cross anyway."""
DESERTING, STRAYING, LAGGING = 50.0, 15.0, 1.5
"""The price of ending a turn away from its post, from a named ward, and from one that it chose."""
HOMEWARD = 1.5
"""The most that each square nearer to those is worth."""
POSTED = 1.0
"""The worth of standing on the post itself, or between its ward and the enemy."""
SHYNESS = 0.6
"""For one who keeps its distance, the price of ending next to a foe, as a share of an attack."""
WAKING = 4.0
"""The price of being seen by a waiting foe while there are others to fight."""
SHELTER = 4.0
"""For one who can reach nobody, the worth of a square that no shooter can get a line to."""
ON_GOAL = 4.0
"""The worth of standing on a goal, before its count is near the end. It doubles if a foe is there."""
AIDED = 0.8
"""The worth of using a friend's aid, beyond what it adds to the odds. Letting it lapse looks foolish."""
DOOR = 4.0
"""The worth of opening the door that is in its way."""
SHUT_OUT = 9.0
"""The worth of shutting a door on one enemy who cannot open it."""
DECISIVE = 40.0
"""The added power of a creature whose fall decides the battle."""
SIGNS: dict[str, float] = {
    "dealt": 0.23,
    "borne": -0.32,
    "borne by friends": -0.33,
    "own fall": 0.16,
    "friends' falls": -0.01,
    "foes' falls": -0.01,
    "damage": 0.08,
    "felling": -0.09,
    "on one who acts soon": -0.08,
    "blows met": -1.1,
    "charging": -0.22,
    "fighter: danger": 0.03,
    "fighter: from a friend": -0.31,
    "fighter: from a foe": 0.12,
    "fighter: ahead": -0.17,
    "fighter: threatened": -0.01,
    "fighter: at a shooter": -0.14,
    "fighter: in sight": 0.1,
    "fighter: next blow": 0.04,
    "shooter: danger": 0.08,
    "shooter: from a friend": -0.15,
    "shooter: from a foe": 0.16,
    "shooter: ahead": -0.01,
    "shooter: threatened": -0.16,
    "shooter: at a shooter": -0.04,
    "shooter: in sight": -0.11,
    "shooter: next blow": -0.33,
}
"""What the master adds for each sign that it reads at its second look."""
