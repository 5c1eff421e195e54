from dataclasses import replace

from game.campaign.run import Place, Run
from game.campaign.way_ahead import battles_to_camp, within_reach
from game.generator import Recipe


def fight(lane, *onward):
    return Place("fight", lane, onward, recipe=Recipe())


ROWS = (
    (fight(0, 0), fight(1, 0, 1)),
    (Place("cache", 0, (0,)), Place("camp", 1, (1,))),
    (fight(0, 0), fight(1, 1)),
    (Place("camp", 0, (0,)), Place("shrine", 1, (0,))),
    (fight(0),),
)
RUN = Run("a", 1, "", "", 100, "", ROWS, ())


def test_a_choice_puts_places_out_of_reach():
    assert len(within_reach(RUN)) == 9
    assert within_reach(RUN, ROWS[0][0]) == {(row, 0) for row in range(5)}
    assert within_reach(replace(RUN, path=(1, 1))) == {(2, 1), (3, 1), (4, 0)}


def test_the_battles_before_a_camp_include_one_that_is_still_to_fight():
    def count(*path, pending=False):
        return battles_to_camp(replace(RUN, path=path, pending=pending))

    assert [count(), count(1, pending=True), count(1)] == [1, 1, 0]
    assert [count(0, pending=True), count(0), count(1, 1)] == [2, 1, None]
