import pytest

from styleprofile.training.translationese.fit import train
from styleprofile.translationese import storage
from tests.translationese.texts import plain, stilted


@pytest.fixture(scope="session")
def fit():
    return train([plain(260, seed=1)], [stilted(130, seed=2)], "en", ("plain", "stilted"))


@pytest.fixture(scope="session")
def detector(fit, tmp_path_factory):
    path = tmp_path_factory.mktemp("detector") / "mine.safetensors"
    storage.save(fit.detector, path)
    return path
