"""Which way imports go, and that each library in use is declared."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

from tests.support import ROOT

# For each package, its parts from the lowest up. A part may import only from earlier rows.
# "*" stands for the parts that are not named, which may also import each other.
LEVELS = {
    "": ["logreg_lab", "logreg_ref"],
    "logreg_lab": [
        "display style",
        "checker",
        "catalogue",
        "data",
        "tables",
        "notebook",
        "explore",
        "plots",
    ],
    "logreg_lab.checker": ["*", "observe judge"],
    "logreg_ref": ["*", "exercises", "grading", "workbook", "build", "classroom", "cli"],
    "logreg_ref.classroom": [
        "formgrader templates",
        "course safeguard",
        "settings",
        "submissions collected",
        "gradebook",
        "assignments",
        "marking",
        "pages",
        "lms",
        "grade_class gradescope demo",
    ],
    "logreg_ref.classroom.marking": ["sandbox", "*"],
}


def modules():
    for base, package in ((ROOT, "logreg_ref"), (ROOT / "course", "logreg_lab")):
        for path in sorted((base / package).rglob("*.py")):
            yield ".".join(path.relative_to(base).with_suffix("").parts), path


def imports(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def allowed(importer, imported):
    """Decided where the two names part ways."""
    own, other = importer.split("."), imported.split(".")
    shared = next((i for i, (a, b) in enumerate(zip(own, other, strict=False)) if a != b), None)
    if shared is None or own[shared] == "__init__" or ".".join(own[:shared]) not in LEVELS:
        return True
    rows = LEVELS[".".join(own[:shared])]
    rank = {part: number for number, row in enumerate(rows) for part in row.split()}
    if own[shared] not in rank and other[shared] not in rank:
        return "*" in rank
    return rank.get(other[shared], rank.get("*", len(rows))) < rank.get(
        own[shared], rank.get("*", 0)
    )


def test_imports_go_one_way():
    upward = [
        f"{module} -> {name}"
        for module, path in modules()
        for name in imports(path)
        if name.startswith("logreg_") and not allowed(module, name)
    ]
    assert upward == []


def test_the_rule_refuses_an_import_upwards_or_sideways():
    assert allowed("logreg_ref.classroom.lms.collect", "logreg_ref.classroom.gradebook.database")
    assert not allowed("logreg_ref.classroom.gradebook.database", "logreg_ref.classroom.lms")
    assert not allowed("logreg_lab.checker.judge.causes", "logreg_lab.checker.observe.limits")
    assert not allowed("logreg_lab.display", "logreg_ref.model")


def test_only_the_gradebook_opens_its_database():
    openers = {
        module
        for module, path in modules()
        if any(name.startswith(("sqlalchemy", "sqlite3", "nbgrader.api")) for name in imports(path))
    }
    assert {module.rpartition(".")[0] for module in openers} == {"logreg_ref.classroom.gradebook"}


def test_the_libraries_that_are_imported_are_the_ones_declared():
    def names(requirements):
        return {re.match(r"[\w-]+", one)[0].lower().replace("_", "-") for one in requirements}

    def used_by(package):
        tops = {
            name.split(".")[0]
            for module, path in modules()
            # That one makes the data files, once, and says what it needs.
            if module.startswith(package) and module != "logreg_ref.build.datasets"
            for name in imports(path)
        }
        outside = tops - sys.stdlib_module_names - {"logreg_lab", "logreg_ref"}
        return names(installed[top][0] for top in outside)

    installed = packages_distributions()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    kit, rest = names(extras["kit"]), names(project["dependencies"]) - {project["name"]}
    assert used_by("logreg_lab") <= kit
    assert used_by("logreg_ref") - kit == rest
    pinned = names((ROOT / "constraints.txt").read_text().splitlines()[1:])
    assert pinned == kit | rest | names(extras["test"] + extras["lint"])
