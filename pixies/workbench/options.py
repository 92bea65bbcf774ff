"""Gives Streamlit our options and theme where `streamlit run` has not read them from the checkout."""

import os
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

OPTIONS = Path(__file__).with_name("streamlit.toml")


def use_own_options() -> None:
    """Sets environment variables, which outweigh any `config.toml` that the user keeps for other apps."""
    os.environ.update(_variables("STREAMLIT", tomllib.loads(OPTIONS.read_text(encoding="utf-8"))))
    os.environ["STREAMLIT_SERVER_BASE_URL_PATH"] = "/"


def _variables(prefix: str, table: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        name = f"{prefix}_{re.sub('(?<=[a-z])(?=[A-Z])', '_', key).upper()}"
        yield from (
            _variables(name, value)
            if isinstance(value, dict)
            else [(name, str(value).lower() if isinstance(value, bool) else str(value))]
        )
