"""The base of every typed record that is read from params.yaml."""

from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from reword.errors import RewordError

T = TypeVar("T")

Fraction = Annotated[float, Field(ge=0, le=1)]
Seed = Annotated[int, Field(ge=0, lt=2**32)]
# Names become folders, stage names and words of a shell command.
Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$")]


class Settings(BaseModel):
    """An immutable record in which an unknown key is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


def parse(kind: type[T], value: object, section: str = "") -> T:
    """Validate `value`, naming each bad key by its full path in params.yaml."""
    try:
        return TypeAdapter(kind).validate_python(value, strict=True)
    except ValidationError as error:
        problems = "".join(f"\n  {_describe(problem, section)}" for problem in error.errors())
        raise RewordError(f"params.yaml is not valid:{problems}") from None


def _describe(problem: Any, section: str) -> str:
    key = ".".join(str(part) for part in (section, *problem["loc"]) if part not in ("", "[key]"))
    match problem["type"]:
        case "extra_forbidden":
            return f"{key}: unknown parameter"
        case "missing":
            return f"{key}: missing"
        case "value_error":
            return f"{key}: {problem['ctx']['error']}".removeprefix(": ")
    return f"{key}: {problem['msg']}, but it is {problem['input']!r}"
