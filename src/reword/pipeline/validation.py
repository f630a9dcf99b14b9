"""Turning the values of params.yaml into typed records."""

import json
import re
from typing import Any

from pydantic import TypeAdapter, ValidationError
from typing_extensions import TypeForm

from reword.errors import RewordError


def parse[T](kind: TypeForm[T], value: object, section: str = "") -> T:
    """Validate `value`, naming each bad key by its full path in params.yaml."""
    try:
        # As JSON, because only there does strict mode build a dataclass from a mapping.
        return TypeAdapter(kind).validate_json(json.dumps(value, default=str), strict=True)
    except ValidationError as error:
        problems = "".join(f"\n  {_describe(problem, section)}" for problem in error.errors())
        raise RewordError(f"params.yaml is not valid:{problems}") from None


def _describe(problem: Any, section: str) -> str:
    key = ".".join(str(part) for part in (section, *problem["loc"]) if part not in ("", "[key]"))
    # Under a system's name, pydantic adds its kind, which is no key of the file.
    key = re.sub(r"(systems\.\w+)\.\w+", r"\1", key, count=1) if ".systems." in key else key
    match problem["type"]:
        case "unexpected_keyword_argument":
            return f"{key}: unknown parameter"
        case "missing":
            return f"{key}: missing"
        case "value_error":
            return f"{key}: {problem['ctx']['error']}".removeprefix(": ")
    return f"{key}: {problem['msg']}, but it is {problem['input']!r}"
