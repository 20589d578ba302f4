"""What the public view and the supervisor's view are both built from."""

from pydantic import BaseModel, ConfigDict


class Part(BaseModel):
    model_config = ConfigDict(frozen=True)


class Choice(Part):
    """A button: what it says, and the entry that it makes."""

    entry: str
    label: str
