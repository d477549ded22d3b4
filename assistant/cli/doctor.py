"""`ownvoice doctor`."""

import click

from assistant.cli import console, options


@click.command("doctor")
@options.as_json
@click.pass_context
def command(context: click.Context, as_json: bool) -> None:
    """Show paths, models, keys and what is missing. Sends nothing."""
    from dataclasses import asdict
    from itertools import groupby

    from assistant.diagnosis import examine
    from assistant.errors import InputError

    findings = list(examine(_check_keys))
    if as_json:
        console.show_json([asdict(finding) for finding in findings])
    else:
        for topic, group in groupby(findings, lambda finding: finding.topic):
            console.show(topic)
            for finding in group:
                console.show(f"  {finding.state:8} {finding.name}: {finding.detail}")
    if any(finding.state == "broken" for finding in findings):
        context.exit(InputError.exit_code)


def _check_keys(keys: dict[str, str]) -> None:
    from assistant.cli.doctor_keys import check  # Textual is slow to import

    check(keys)
