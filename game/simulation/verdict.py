"""How deadly an encounter is for one team, in a word or two."""

ENOUGH_BATTLES = 10
UNKNOWN = "too few battles to tell"


def verdict_of(battles: int, wins: int, draws: int, falls: int, losses: int) -> str:
    """All count battles: `falls` if any of the team fell, and `losses` if any died or was left down."""
    if battles < ENOUGH_BATTLES:
        return UNKNOWN
    if losses / battles >= 0.75 and wins / battles <= 0.25:
        return "overwhelming"
    if losses / battles >= 0.3:
        return "deadly"
    if losses / battles >= 0.1:
        return "dangerous"
    if draws / battles >= 0.5:
        return "a stand-off"
    if wins / battles < 0.7:
        return "hard to win"
    return "bruising" if falls / battles >= 0.25 or losses / battles >= 0.02 else "easy"
