"""`ownvoice train stylometry`."""

from pathlib import Path

import click

from assistant.cli import console

_PARTS = ("lexicons", "emotion", "typical", "attribution")


@click.command("stylometry")
@click.option(
    "--data",
    required=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder that holds authors/, papers/ and selection/.",
)
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the weights.",
)
@click.option(
    "--only", type=click.Choice(_PARTS), multiple=True, help="Make this part; may be repeated."
)
def command(data: Path, out: Path, only: tuple[str, ...]) -> None:
    """Make the weights behind `analyze` and `attribute`."""
    from styleprofile.training.stylometry.run import train

    train(data, out, only or _PARTS, console.note)
    console.note(f"Wrote {out}.")
