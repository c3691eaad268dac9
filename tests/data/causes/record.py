#!/usr/bin/env python3
"""Record a cascade with the real terraform: record.py FOLDER

FOLDER holds the configuration after its edits, and edits.json: a list of {root, file, old, new}, {root, taint} or
{root, remove} (a file deleted behind Terraform's back). Each edit is planned alone, which gives truth.json, and then
all together, which gives plan.json.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path


def terraform(folder, *arguments):
    return subprocess.run(["terraform", *arguments], cwd=folder, check=True, stdout=subprocess.PIPE).stdout


def replace(path, old, new):
    text = path.read_text()
    assert text.count(old) == 1, f"{old!r} must occur once in {path.name}"
    path.write_text(text.replace(old, new))


def plan(applied, edits):
    """The changing addresses and the plan, for a copy of the applied folder with these edits."""
    folder = applied.with_name("edited")
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(applied, folder, symlinks=True)
    for edit in edits:
        if "taint" in edit:
            terraform(folder, "taint", edit["taint"])
        elif "remove" in edit:
            (folder / edit["remove"]).unlink()
        else:
            replace(folder / edit["file"], edit["old"], edit["new"])
    terraform(folder, "plan", "-out=plan.bin")
    document = json.loads(terraform(folder, "show", "-json", "plan.bin"))
    changes = {change["address"]: change["change"] for change in document["resource_changes"]}
    changes |= {f"output.{name}": change for name, change in document.get("output_changes", {}).items()}
    return [address for address, change in changes.items() if change["actions"] != ["no-op"]], document


def main():
    case = Path(sys.argv[1])
    edits = json.loads((case / "edits.json").read_text())
    with tempfile.TemporaryDirectory() as scratch:
        applied = Path(scratch, "applied")
        shutil.copytree(case, applied)
        for edit in edits:
            if "file" in edit:
                replace(applied / edit["file"], edit["new"], edit["old"])
        terraform(applied, "init")
        terraform(applied, "apply", "-auto-approve")
        assert not plan(applied, [])[0], "the plan must be empty before the edits"
        alone = [(edit["root"], plan(applied, [edit])[0]) for edit in edits]
        addresses, document = plan(applied, edits)
    truth = [{"address": a, "roots": sorted({root for root, changed in alone if a in changed})} for a in addresses]
    (case / "truth.json").write_text("[\n" + ",\n".join(map(json.dumps, truth)) + "\n]\n")
    (case / "plan.json").write_text(json.dumps(document, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
