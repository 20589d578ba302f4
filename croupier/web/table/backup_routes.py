"""The part of set-up that says where the closings' backups go."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from croupier.record.backup import share_a_disk
from croupier.web.common.app import Spoken
from croupier.web.table.desk import At
from croupier.web.table.setup_routes import Running, Saved, saved

router = APIRouter()


class FolderChoice(BaseModel):
    folder: Annotated[str, Field(max_length=2000)]
    """On the table's machine. Empty for the usual one, beside the record."""


class BackupsNow(FolderChoice):
    shares_the_disk: bool
    """Whether they would be lost with the record's disk."""


@router.get("/backups")
def backups(desk: At, setup: Running) -> BackupsNow:
    shares = share_a_disk(desk.station.data, desk.station.backups.folder)
    return BackupsNow(folder=str(setup.settings.backup_folder or ""), shares_the_disk=shares)


@router.put("/backups")
def choose_backups(desk: At, setup: Running, given: FolderChoice, language: Spoken) -> Saved:
    return saved(language, setup.choose_backups(desk.station, given.folder))
