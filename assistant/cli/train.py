"""`ownvoice train`."""

from pathlib import Path
from typing import Any

import click

from assistant.cli import console, options, train_stylometry, train_translationese
from assistant.errors import InputError

_STYLE = "style"
_NOTES_A_STAGE = 4  # where there is no terminal to draw a bar on


class _StyleUnlessNamed(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args and args[0] not in (*self.commands, *ctx.help_option_names):
            args = [_STYLE, *args]
        return super().parse_args(ctx, args)


@click.group("train", cls=_StyleUnlessNamed, subcommand_metavar="CORPUS... --out DIR | COMMAND ...")
def command() -> None:
    """Train the style model, or one of the smaller models.

    Without a command, trains the style model: see `ownvoice train style --help`.
    """


@command.command(_STYLE)
@click.argument("corpus", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the model, its report and plots.",
)
@click.option(
    "--register-pairs",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Formal and informal versions of the same sentences.",
)
@click.option(
    "--pool",
    "pools",
    multiple=True,
    metavar="FILE|aya",
    help="Outside text to augment each author's lines from. Off by default.",
)
@click.option(
    "--embedder",
    type=click.Choice(["local", "cohere"]),
    default="local",
    help="With cohere, the corpus is masked and sent to Cohere, using COHERE_API_KEY.",
)
@click.option(
    "--lines",
    type=click.IntRange(min=12),
    default=400,
    show_default=True,
    help="The most lines read of one author in one language.",
)
@click.option(
    "--effort",
    type=click.FloatRange(0, 100, min_open=True),
    default=1.0,
    show_default=True,
    help="Scales the number of training steps.",
)
@click.option("--seed", type=click.IntRange(0, 2**31), default=0, show_default=True)
@click.option("--replace", is_flag=True, help="Replace a finished model in the folder.")
@options.as_json
def style(
    corpus: tuple[Path, ...],
    out: Path,
    register_pairs: Path | None,
    pools: tuple[str, ...],
    embedder: str,
    lines: int,
    effort: float,
    seed: int,
    replace: bool,
    as_json: bool,
) -> None:
    """Train the style model on text by many authors.

    CORPUS is JSON Lines files, or folders of them, with author, lang, doc and text. Training uses
    a GPU where there is one. After an interruption, the same command resumes.
    """
    from styleprofile.model.folder import DESCRIPTION
    from styleprofile.training.style.corpus import corpus_files

    if (out / DESCRIPTION).exists() and not replace:
        raise InputError(f"{out} holds a model. Pass --replace, or give another --out.")
    files = corpus_files(corpus)

    from rich.progress import Progress

    from styleprofile.training.style.run import Inputs, train

    inputs = Inputs(files, register_pairs, pools, lines)
    with Progress(console=console.rich_console(stderr=True), transient=True) as bars:
        report = train(
            inputs,
            out,
            progress=_Stages(bars),
            use_cohere=embedder == "cohere",
            seed=seed,
            effort=effort,
        )
    if as_json:
        console.show_json(report)
    else:
        console.show(_summary(report))
        console.note(f"Enrol with it: ownvoice enroll NAME FILE --encoder {out}")


class _Stages:
    """Shows progress as bars on a terminal, and as a few lines elsewhere."""

    def __init__(self, bars: Any) -> None:
        self._bars = bars
        self._tasks: dict[str, Any] = {}
        self._noted: set[tuple[str, int]] = set()

    def __call__(self, stage: str, done: int, total: int) -> None:
        if self._bars.console.is_terminal:
            if stage not in self._tasks:
                self._tasks[stage] = self._bars.add_task(stage, total=total)
            self._bars.update(self._tasks[stage], completed=done)
        elif (mark := (stage, done * _NOTES_A_STAGE // total)) not in self._noted:
            self._noted.add(mark)
            console.note(f"{stage}: {done} of {total}")


def _summary(report: dict[str, Any]) -> str:
    rows = {f"pairs of {authors}": figures for authors, figures in report["pairs"].items()}
    return "\n".join(
        f"{name + ':':29}" + "  ".join(f"{label} {value:.3f}" for label, value in figures.items())
        for name, figures in (rows | report["validation"]).items()
    )


command.add_command(train_stylometry.command)
command.add_command(train_translationese.command)
