import pytest

from assistant.documents import Options, read
from assistant.segments.markup import pseudo


class Translated:
    """A file that has been read and written again through `translate`."""

    def __init__(self, path, translate, options):
        document = read(path, Options(**{"to": "de"} | options))
        self.units = document.units
        self.texts = [unit.segment.text for unit in self.units]
        if isinstance(translate, dict):
            assert translate.keys() <= set(self.texts)
            translations = [translate.get(text, text) for text in self.texts]
        else:
            translations = list(map(translate, self.texts))
        rendered = document.render(translations)
        assert document.render(translations) == rendered
        self.content, self.warnings = rendered.content, rendered.warnings
        self.refused = rendered.refused

    @property
    def text(self):
        return self.content.decode()


@pytest.fixture(scope="session")
def translated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("documents")

    def run(name, content, translate=pseudo, **options):
        path = folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return Translated(path, translate, options)

    return run
