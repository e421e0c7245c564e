"""Store an estate of today's format, with a history of every kind that needs no outside service.

python -m tests.formats.make

Run it when `FORMAT` is raised, and keep the earlier files. Once a format has been released, its
file is never made again: if the test of it fails, owners' ledgers would too.
"""

import json
import tarfile
import tempfile
from pathlib import Path

from estate.domain.articles import Rejected
from estate.domain.decisions import Decided
from estate.domain.signatures import Key
from estate.ledger import FORMAT
from estate.pipeline import editing, keys
from estate.signatures import ssh

from ..models.author import careful, hire
from ..models.scripted import ScriptedServer
from ..owner import Owner, make_key
from ..pipeline.small import MAP, NOTE

KEPT = ("ledger.duckdb", "pipeline", "site", "sources", "topical_map")
OLD_PAGE = (
    "---\ntitle: Slack\n---\n\nSlack is time that no work is planned for.\n\n## Uses\n\nFew.\n"
)


def enrol(owner):
    owner("editor", "add", "First Editor", "--key", f"{owner.key}.pub")
    second = make_key(owner.key.with_name("second"), "ecdsa")
    key = Key("Second Editor", "ssh", ssh.public_key(second.with_suffix(".pub").read_text()))
    keys.request(owner.estate, key)
    owner("editor", "approve", key.id[:12], "--signed-by", owner.key, typed="y\n")
    owner("editor", "retire", key.id[:12], "--signed-by", owner.key)


def write(owner):
    """A paid model writes and revises `queues`. No source answers `boards`."""
    (owner.root / "topical_map/flow.yaml").write_text(MAP)
    (owner.root / "sources/queues.md").write_text(NOTE)
    (owner.root / "sources/sources.yaml").write_text("clusters: {flow: [{notes: queues.md}]}")
    (owner.root / "sources/demand/volumes.csv").write_text("Keyword,Volume\nwhat is a queue,40\n")
    with ScriptedServer() as server:
        server.script = careful
        hire(owner.root, server)
        owner("run", status=1)
        owner("revise", "queues", "--section", "cost", "--note", "Be brief.")
    configure(owner)
    owner.sign("queues")


def adopt(owner):
    old = owner.root.with_name("old")
    old.mkdir()
    (old / "slack.md").write_text(OLD_PAGE)
    owner.sign("--plan", owner.json("import", "markdown", old)["plan"])


def move(owner):
    """The batch fails once, on a host that cannot be reloaded."""
    owner("redirects", "move", "/queues/", "/flow/queues/")
    owner.sign("--plan", owner.json("redirects", "plan")["batches"][0]["id"])
    configure(owner, host={"reload": "test -e failed || { touch failed; false; }"})
    owner.start("redirects", "apply", cwd=owner.root.parent).wait()
    configure(owner)
    owner("redirects", "apply")


def regret(owner):
    owner.edit(owner.article("queues"), "\n\n## ", "\n\nWe keep queues short.[^own]\n\n## ")
    owner.sign("queues")
    owner("publish")
    owner("rollback")
    assessed = editing.refresh(owner.estate, "queues")
    rejection = Rejected("queues", assessed.revision, "Not yet.", "First Editor")
    decided = Decided("queues", "rejected", "First Editor", 12.5, assessed.revision)
    editing.reject(owner.estate, rejection, assessed.copy, decided)


def configure(owner, **settings):
    (owner.root / "pipeline/estate.yaml").write_text(json.dumps(settings))


def live(folder):
    owner = Owner(folder / "estate", make_key(folder / "first"))
    owner("init", "--empty")
    enrol(owner)
    write(owner)
    adopt(owner)
    owner.sign("--frame")
    owner("publish")
    move(owner)
    regret(owner)
    owner("ledger", "backup")
    owner("ledger", "restore", "--key", owner.key, typed="y\n")
    return owner


def refuse_to_leak(owner, secret):
    with owner.estate.ledger.transaction() as tx:
        rows = [tx.query(f"FROM {table}") for (table,) in tx.query("SHOW TABLES")]
    files = [file for name in KEPT for file in (owner.root / name).rglob("*") if file.is_file()]
    assert secret not in repr([rows, [file.read_bytes() for file in files]]), secret


def anonymous(member):
    return member.replace(uid=0, gid=0, uname="", gname="", mtime=0, deep=False)


def main():
    with tempfile.TemporaryDirectory() as folder:
        owner = live(Path(folder))
        for secret in (folder, str(Path.cwd()), "PRIVATE KEY"):
            refuse_to_leak(owner, secret)
        site = (owner.root / "public").resolve()
        expected = {
            "audit": owner.json("ledger", "verify"),
            "status": owner.json("status"),
            "files": sorted(str(f.relative_to(site)) for f in site.rglob("*") if f.is_file()),
        }
        stored = Path(__file__).with_name(f"{FORMAT}.tar.xz")
        stored.with_name(f"{FORMAT}.json").write_text(json.dumps(expected, indent=1) + "\n")
        with tarfile.open(stored, "w:xz") as archive:
            for name in KEPT:
                archive.add(owner.root / name, name, filter=anonymous)
        print(owner("ledger", "sql", "SELECT kind, count(*) FROM entries GROUP BY kind").stdout)


if __name__ == "__main__":
    main()
