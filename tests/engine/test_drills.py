import pytest

from game.drills import drill_files, failures, load_drill
from game.formats.files import ASSETS


@pytest.mark.parametrize(
    "path", drill_files([ASSETS / "drills", ASSETS / "arguments"]), ids=lambda path: path.stem
)
def test_drill(path):
    assert [str(finding) for finding in failures(load_drill(path))] == []
