import pygame
import pytest

from game.formats.files import FileError
from game.ui.art.own_pictures import read_picture


def saved(path, size):
    picture = pygame.Surface(size)
    picture.fill("red")
    pygame.image.save(picture, path)
    return path


def test_a_png_is_fitted_to_the_size_of_the_kit(tmp_path):
    assert read_picture(saved(tmp_path / "it.png", (4, 8))).size == (256, 512)


def test_a_png_over_the_limit_is_refused(tmp_path):
    with pytest.raises(FileError, match="over 2048 pixels"):
        read_picture(saved(tmp_path / "it.png", (2049, 1)))


@pytest.mark.parametrize("length", [0, 4, 8, 15, 16, 20, 23, 30])
def test_a_png_cut_short_is_refused(tmp_path, length):
    path = saved(tmp_path / "it.png", (4, 4))
    path.write_bytes(path.read_bytes()[:length])
    with pytest.raises(FileError, match="export it again"):
        read_picture(path)
