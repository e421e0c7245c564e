import json
from textwrap import dedent

import pytest
from click.testing import CliRunner

from estate.cli import main
from estate.topical_map import create_map


@pytest.fixture
def folder(tmp_path):
    """The empty map of an estate that has no ledger."""
    (tmp_path / "pipeline").mkdir()
    (tmp_path / "pipeline/estate.yaml").touch()
    create_map(tmp_path / "topical_map", "Flow: of work")
    return tmp_path / "topical_map"


@pytest.fixture
def cluster(folder):
    """Write a cluster's file. Its topics begin on line 4."""

    def write(name, topics):
        path = folder / f"{name}.yaml"
        path.write_text(f"id: {name}\ntitle: All about {name}\ntopics:{dedent(topics)}", "utf-8")
        return path

    return write


@pytest.fixture
def command(folder):
    """Run `estate map …`, giving its JSON, or its message if it is expected to refuse."""

    def run(*arguments, status=0):
        line = ["map", *map(str, arguments), "--root", str(folder.parent), "--json"]
        result = CliRunner().invoke(main, line, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.stderr if status else json.loads(result.stdout)

    return run
