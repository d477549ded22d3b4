import math

import pytest
from rich.cells import cell_len

from assistant.errors import InputError
from assistant.profiles import plot
from styleprofile import enroll
from styleprofile.errors import StyleError
from tests.support.writers import CASUAL, FORMAL


@pytest.fixture(scope="module")
def profiles():
    named = {"ann": CASUAL[:20], "[b]ea$x^$": CASUAL[20:40], "cy": FORMAL[:20], "di": FORMAL[20:40]}
    return [enroll(lines, "en").model_copy(update={"name": name}) for name, lines in named.items()]


@pytest.mark.parametrize("method", ["pca", "tsne"])
def test_like_writers_lie_together(profiles, method):
    ann, bea, cy, di = ((p["x"], p["y"]) for p in plot.points(profiles, method))
    assert math.dist(ann, bea) < math.dist(ann, cy)
    assert math.dist(cy, di) < math.dist(di, bea)


@pytest.mark.parametrize(("width", "height"), [(80, 20), (30, 8), (200, 55)])
def test_the_plot_fits_and_names_every_point(profiles, width, height):
    lines = plot.as_text(profiles, width, height).plain.splitlines()
    assert len(lines) == height
    assert {cell_len(line) for line in lines[:-1]} == {width}
    assert all(any(f"{p.name} (en)" in line for line in lines) for p in profiles)


def test_one_profile_is_a_map_but_too_few_for_tsne(profiles):
    assert "ann (en)" in plot.as_text(profiles[:1], 40, 8).plain
    with pytest.raises(StyleError, match="pca"):
        plot.points(profiles[:1], "tsne")


def test_the_image_is_of_the_kind_named(profiles, tmp_path):
    plot.save_image(profiles, tmp_path / "map.PNG")
    assert (tmp_path / "map.PNG").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(InputError, match="svg"):
        plot.save_image(profiles, tmp_path / "map.txt")
