import pytest

from tests.ui.battle.table import Table


@pytest.fixture
def table(tmp_path):
    """`table(picture, more_toml)` opens the battle screen on that position."""
    opened = []

    def start(*arguments, **options):
        opened.append(Table.of(tmp_path, *arguments, **options))
        return opened[-1]

    yield start
    for it in opened:
        it.close()
