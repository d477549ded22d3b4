"""`ownvoice train translationese`."""

from pathlib import Path

import click

from assistant.cli import console, options
from assistant.errors import InputError

_SET = click.Path(exists=True, path_type=Path)
_NO_BETTER_THAN_CHANCE = 0.6


@click.command("translationese")
@click.argument("original", type=_SET)
@click.argument("translated", type=_SET)
@click.option(
    "--out",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The detector's file, such as mine.safetensors.",
)
@options.language("--lang", help="The language of both sets, if not detected.")
@click.option(
    "--labels",
    nargs=2,
    default=("original", "translated"),
    metavar="A B",
    help="Other names for the two sets, such as: human machine.",
)
@click.option("--replace", is_flag=True, help="Replace the file if it exists.")
@options.as_json
def command(
    original: Path,
    translated: Path,
    out: Path,
    lang: str | None,
    labels: tuple[str, str],
    replace: bool,
    as_json: bool,
) -> None:
    """Train a detector that tells two sets of text apart.

    Each set is a file or a folder, with at least 2,000 words. The detector learns whatever
    separates them, so give both the same genres and topics.
    """
    if out.exists() and not replace:
        raise InputError(f"{out} exists. Pass --replace, or give another --out.")
    if labels[0] == labels[1]:
        raise InputError("The two --labels are the same. Give each set its own name.")
    if original.samefile(translated):
        raise InputError(f"Both sets are {original}. Give two different files or folders.")

    from assistant.analysis.reading import read_texts

    sets = read_texts([original]), read_texts([translated])
    tag = _language(sets, lang)

    from styleprofile import languages
    from styleprofile.training.translationese.fit import train
    from styleprofile.translationese import storage

    out.parent.mkdir(parents=True, exist_ok=True)
    with console.status("Training") as say:
        fit = train(*sets, tag, labels, say)
    storage.save(fit.detector, out)

    counts = dict(zip(labels, (int((~fit.labels).sum()), int(fit.labels.sum())), strict=True))
    if as_json:
        console.show_json(
            {
                "detector": str(out),
                "lang": fit.detector.lang,
                "passages": counts,
                "passage_words": fit.detector.words,
                "accuracy": fit.accuracy,
                "ensemble": fit.detector.ensemble.names,
            }
        )
    else:
        sizes = " and ".join(f"{count:,} {label}" for label, count in counts.items())
        console.show(f"Trained on {sizes} passages in {languages.name(tag)}.")
        console.show(fit.detector.note)
        console.show(f"Use it with: ownvoice analyze FILE --translationese --detector {out}")
    if fit.accuracy < _NO_BETTER_THAN_CHANCE:
        console.note("Warning: that is little better than guessing. Give more text in each set.")


def _language(sets: tuple[list[str], list[str]], given: str | None) -> str:
    from styleprofile import languages

    if given:
        return languages.resolve(given)
    first, second = (
        languages.detect(" ".join(text[: 4000 // min(len(texts), 20)] for text in texts[:20]))
        for texts in sets
    )
    if first != second:
        raise InputError(
            f"One set is in {languages.name(first)} and the other in {languages.name(second)}. "
            "Give original and translated texts in one language, not texts and their sources."
        )
    return first
