"""Writes what is made from the declared settings and the palette: manifest parts and a manual page."""

import json
from pathlib import Path

from evp_index.levels import Level
from wordrung.reports.palette import ON_DARK, ON_LIGHT
from wordrung.reports.records import VERSION
from wordrung.settings import DECLARED

ROOT = Path(__file__).resolve().parent.parent
MANIFEST = ROOT / "clients/vscode/package.json"
MANUAL = ROOT / "docs/settings.md"
START, END = "<!-- generated -->\n", "<!-- end -->\n"

SERVER_PATH = {
    "type": "string",
    "default": "",
    "scope": "machine",
    "description": "The full path of the wordrung program, if it is not to be found or set up.",
}


def manifest() -> str:
    package = json.loads(MANIFEST.read_text("utf-8"))
    properties: dict[str, object] = {}
    for name, setting in DECLARED.items():
        facts, is_flag = setting.metadata, isinstance(setting.default, bool)
        properties[f"wordrung.{name}"] = {
            "type": "boolean" if is_flag else "string",
            "default": setting.default if is_flag else str(setting.default),
            **({"enum": facts["choices"]} if facts["choices"] else {}),
            # A workspace may come from anyone, so it cannot name a program or a model.
            "scope": "window" if facts["in_workspace"] or facts["editor_only"] else "machine",
            "description": facts["description"],
        }
    properties["wordrung.serverPath"] = SERVER_PATH
    package["version"] = VERSION
    package["contributes"]["configuration"] = {"title": "Wordrung", "properties": properties}
    package["contributes"]["colors"] = [
        {
            "id": f"wordrung.level{level}",
            "description": f"The colour of {level} words.",
            "defaults": {
                "light": ON_LIGHT[level],
                "dark": ON_DARK[level],
                "highContrast": ON_DARK[level],
                "highContrastLight": ON_LIGHT[level],
            },
        }
        for level in Level
    ]
    return json.dumps(package, indent=2, ensure_ascii=False) + "\n"


def manual() -> str:
    rows = [
        "| Setting | Default | Values | In `wordrung.toml` | Meaning |",
        "|---|---|---|---|---|",
    ]
    for name, setting in DECLARED.items():
        facts = setting.metadata
        default = (
            f"`{str(setting.default).replace('False', 'false')}`" if setting.default != "" else ""
        )
        where = (
            "yes" if facts["in_workspace"] else "no (editor only)" if facts["editor_only"] else "no"
        )
        rows.append(
            f"| `{name}` | {default} | {', '.join(facts['choices'])} | {where} | {facts['description']} |"
        )
    text = MANUAL.read_text("utf-8")
    return text[: text.index(START)] + START + "\n".join(rows) + "\n" + text[text.index(END) :]


if __name__ == "__main__":
    MANIFEST.write_text(manifest(), "utf-8")
    MANUAL.write_text(manual(), "utf-8")
