import pytest

from game.ui.art import theme
from game.ui.widgets import plates
from tests.sweeps import sweep


@pytest.mark.parametrize("scale", [0.8, 1.2])
@pytest.mark.parametrize(
    "plate", sweep([plates.BRASS, plates.framed(theme.ENEMY), plates.RAISED, plates.FOCUS], quick=2)
)
def test_a_plate_that_is_pieced_together_looks_like_one_drawn_whole(plate, scale):
    pieced, whole = plates.picture(plate, (120, 400), scale), plates._rasterise(plate, (120, 400), scale)
    assert pieced.size == whole.size
    for x in range(0, whole.width, 3):
        for y in range(whole.height):
            ours, right = (it.get_at((x, y)).premul_alpha() for it in (pieced, whole))
            assert max(abs(a - b) for a, b in zip(ours, right, strict=True)) <= 4, (x, y)
