#!/usr/bin/env python3
"""Which names are attributes of a resource type, by the built-in catalogue. For the gather-* scripts."""

import functools
import json
import subprocess
from pathlib import Path


@functools.cache
def attributes_of(cli: Path, resource: str) -> list[str]:
    """Nested ones as `block.name`, without indices. Empty for a type that the catalogue lacks."""
    shown = subprocess.run([cli, "catalogue", "show", resource, "--json"], capture_output=True)
    listed = json.loads(shown.stdout)["attributes"] if shown.returncode == 0 else []
    return [attribute["name"].replace("[*]", "") for attribute in listed]


def attribute_meant(cli: Path, resource: str, name: str) -> str | None:
    """The one attribute that is called `name`, or whose path ends so."""
    known = attributes_of(cli, resource)
    meant = [name] if name in known else [each for each in known if each.endswith("." + name)]
    return meant[0] if len(meant) == 1 else None


def replace_table(file: Path, key: str, provider: str, table: dict[str, object]) -> None:
    """Puts `table` in place of the provider's types under `key`, one type to a line."""
    data = json.loads(file.read_text())
    kept = {name: each for name, each in data[key].items() if not name.startswith(provider + "_")}
    lines = [f'    "{name}": {json.dumps(each, sort_keys=True)}' for name, each in sorted({**kept, **table}.items())]
    head = json.dumps({**data, key: None}, indent=2)
    file.write_text(head.replace("null", "{\n" + ",\n".join(lines) + "\n  }") + "\n")
