import zipfile

import pytest

from assistant.samples import read_samples


@pytest.fixture
def saved(tmp_path):
    """Writes text, bytes, or a dict of members as a zip, and gives the path."""

    def save(content, name="sample.txt", encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, dict):
            with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
                for member, text in content.items():
                    archive.writestr(member, text)
        else:
            path.write_bytes(content.encode(encoding) if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def lines_of(saved):
    """The lines that a file with no authors gives."""
    return lambda *file, **how: read_samples([saved(*file, **how)]).choose().lines


@pytest.fixture
def by_author(saved):
    """The lines of each author in a file."""

    def read(*file, **how):
        samples = read_samples([saved(*file, **how)])
        return {w.author.name: samples.select([w]).lines for w in samples.writers}

    return read
