import pytest

from estate.domain.errors import EstateError
from estate.domain.topics import Section
from estate.topical_map import load_map
from estate.topical_map.add import classify, plan_addition

QUEUES = """
  # The first page.
  - id: queues
    title: Queues  # Keep it short.
    address: /flow/queues/
    queries: [why work waits]
"""


def test_a_topic_joins_its_parent_and_the_file_keeps_every_byte(folder, cluster, command):
    path = cluster("flow", QUEUES)
    path.write_bytes(before := b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    added = command("add", "Little's law", "--parent", "queues", "--section", "Use {#how} When?")
    assert added["address"] == "/flow/littles-law/"
    assert path.read_bytes().startswith(before)
    assert load_map(folder).topics["littles-law"].sections == (Section("how", "Use", "When?"),)


def test_a_cluster_called_map_does_not_replace_the_head_file(folder, command):
    command("add", "Scales", "--new-cluster", "map")
    assert load_map(folder).topics["scales"].cluster == "map"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["Queues", "--cluster", "flow"], "already in the map"),
        (["New", "--cluster", "flwo"], 'did you mean "flow"'),
        (["\udcffa", "--cluster", "flow"], "the new topic: title"),
        (["New"], "say where"),
        (["?", "--cluster", "flow"], "needs a title"),
        (["New", "--cluster", "flow", "--address", "/flow/queues"], "flow.yaml:7: address"),
        (["New", "--cluster", "flow", "--query", "Why work waits"], "used 2 times"),
    ],
)
def test_a_refused_topic_changes_nothing(cluster, command, arguments, message):
    path = cluster("flow", QUEUES)
    before = path.read_bytes()
    assert message in command("add", *arguments, status=2)
    assert path.read_bytes() == before


def test_a_dry_run_writes_nothing(folder, command):
    assert (
        command("add", "A", "--new-cluster", "Big ideas", "--dry-run")["address"] == "/big-ideas/a/"
    )
    assert not load_map(folder).topics


def test_a_stale_plan_is_refused(folder, cluster):
    path = cluster("flow", QUEUES)
    edit = plan_addition(folder, *classify(load_map(folder), "New", cluster="flow"))
    path.write_text(typed := path.read_text() + "# Typed meanwhile.\n")
    with pytest.raises(EstateError, match="has just changed"):
        edit.apply()
    assert path.read_text() == typed
