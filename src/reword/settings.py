"""The base of every typed record that is read from params.yaml.

They are plain dataclasses, so that training runs where only torch is installed. The pipeline has
pydantic check them once, as it reads them.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, dataclass_transform


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Settings:
    """An immutable record in which an unknown key is an error."""

    __pydantic_config__: ClassVar = {"extra": "forbid", "allow_inf_nan": False}

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)


class Limits:
    """Constraints on a value, by pydantic's names for them."""

    def __init__(self, **limits: float | str) -> None:
        self._limits = limits

    def __get_pydantic_core_schema__(self, kind: type, schema_of: Callable[[type], Any]) -> Any:
        return schema_of(kind) | self._limits


class ChosenBy:
    """Marks a union of records as told apart by one key, so that errors are of one record alone."""

    def __init__(self, key: str) -> None:
        self._key = key

    def __get_pydantic_core_schema__(self, kind: type, schema_of: Callable[[Any], Any]) -> Any:
        from pydantic import Discriminator

        return schema_of(Annotated[kind, Discriminator(self._key)])


PositiveInt = Annotated[int, Limits(gt=0)]
PositiveFloat = Annotated[float, Limits(gt=0)]
Fraction = Annotated[float, Limits(ge=0, le=1)]
Dropout = Annotated[float, Limits(ge=0, lt=1)]
# A whole number is a count. One with a decimal point is a share, so that it suits any corpus.
Amount = Annotated[
    PositiveInt | Annotated[float, Limits(gt=0, le=1)],
    Limits(
        custom_error_type="amount",
        custom_error_message="Input should be a positive count, or a share up to 1.0",
    ),
]
Seed = Annotated[int, Limits(ge=0, lt=2**32)]
# Names become folders, stage names and words of a shell command.
Name = Annotated[str, Limits(pattern=r"^[a-z][a-z0-9_]*$")]


def count_of(amount: Amount, whole: int) -> int:
    return amount if isinstance(amount, int) else max(1, round(amount * whole))
