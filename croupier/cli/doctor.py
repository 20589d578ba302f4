"""`croupier doctor`: checks the set-up."""

import json
from dataclasses import replace
from typing import Annotated

import typer

from croupier.cli.failure import fail, warn
from croupier.cli.model import Model, open_reader
from croupier.cli.options import DataOption, JsonFlag, SettingsOption, table_data, table_settings


def doctor(
    sabot: Annotated[str | None, typer.Option(metavar="SOURCE", help="Try this, not the one in the settings.")] = None,
    overhead: Annotated[str | None, typer.Option(metavar="SOURCE", help="Likewise.")] = None,
    lights: Annotated[list[str] | None, typer.Option(metavar="PORT", help="Likewise. May be repeated.")] = None,
    model: Model = None,
    data: DataOption = None,
    settings: SettingsOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Check the settings, libGL, model, cameras, lights, voice and disk. Stop the table first.

    A camera is ok only once it has passed a trial.

    Example: croupier doctor --sabot 0 --lights auto
    """
    from croupier.checkup import check_up

    saved = table_settings(data, settings)
    tried = replace(
        saved,
        sabot=sabot or saved.sabot,
        overhead=overhead or saved.overhead,
        lights=tuple(lights or saved.lights),
        model=model or saved.model,
    )
    failed = []
    for finding in check_up(tried, table_data(data), lambda: open_reader(tried.model), warn):
        line = f"{finding.state:7} {finding.part:16} {finding.detail}"
        print(json.dumps(finding._asdict()) if as_json else line, flush=True)
        failed += [finding.part] * (finding.state == "failed")
    if failed:
        fail(f"to mend: {', '.join(dict.fromkeys(failed))}")
