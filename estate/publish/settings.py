"""The `host:` block of the settings."""

import re
import shlex
from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from estate.files.yaml import Schema

Server = Literal["builtin", "nginx", "caddy", "apache", "netlify", "cloudflare", "static"]

CONFIGURED = ("nginx", "caddy", "apache")
"""The servers that include a file of ours in their configuration."""


class HostSettings(Schema):
    kind: Literal["directory", "rsync", "command", "wordpress"] = "directory"
    """How a release gets to the host."""
    path: str = "public"
    """The link that leads to the live site. For `rsync`, an absolute path on that machine."""
    machine: str = ""
    """For `rsync`: where to log in, like deploy@example.org."""
    ssh: str = "ssh"
    """For `rsync`: the command that logs in, with any options."""
    command: str = ""
    """For `command`: the vendor's upload, with {folder} where the site's folder belongs."""
    server: Server = "builtin"
    """What answers requests. `static` has no redirects, and gets forwarding pages."""
    reload: str = ""
    """For nginx, Caddy and Apache: the shell command, run on the host, that reloads the server."""
    rules: str = ""
    """For `wordpress` behind nginx, Caddy or Apache: the file of redirects that it includes."""
    check_url: str = ""
    """Where live checks go, if not to the site's URL: a server that the name will point to."""
    cache_seconds: float = Field(default=30, ge=0, le=3600)
    """How long caches may go on showing the previous release before a check fails."""
    requests_per_second: float | None = Field(default=None, gt=0)
    """The pace of live checks. By default 20, or no limit on this machine."""
    keep: int = Field(default=3, ge=2)
    """How many releases stay on the host."""

    @field_validator("ssh", "command")
    @classmethod
    def _splits(cls, command: str) -> str:
        try:
            shlex.split(command)
        except ValueError as error:
            raise ValueError(f"{command}: {str(error).lower()}") from error
        return command

    @field_validator("check_url")
    @classmethod
    def _is_a_url(cls, url: str) -> str:
        if url and not re.fullmatch(r"https?://[^/\s]+/?", url):
            raise ValueError(f'check_url: "{url}" should look like https://staging.example.org')
        return url.rstrip("/")

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        rsync, command = self.kind == "rsync", self.kind == "command"
        configured, wordpress = self.server in CONFIGURED, self.kind == "wordpress"
        needs = {
            "`path` should name a link, like public": not re.search(r"[^/.]/?$", self.path),
            "`rsync` needs `machine`, like deploy@example.org": rsync
            and not re.fullmatch(r"\w[\w.@-]*", self.machine),
            "`rsync` needs an absolute `path`": rsync and not self.path.startswith("/"),
            "`machine` needs `kind: rsync`": self.machine and not rsync,
            "`command` needs `kind: command`": self.command and not command,
            "`command` must contain {folder}": command and "{folder}" not in self.command,
            f"`{self.kind}` needs a `server`: which program or vendor answers requests?": (
                (rsync or command) and self.server == "builtin"
            ),
            "with `command`, `server` is netlify, cloudflare or static": command and configured,
            "with `wordpress`, `server` is nginx, caddy or apache, or left out": (
                wordpress and not configured and self.server != "builtin"
            ),
            "with `wordpress`, `server` and `rules` need each other": (
                wordpress and configured != bool(self.rules)
            ),
            "`rules` needs `kind: wordpress`": self.rules and not wordpress,
            "WordPress answers only at its own URL, so leave out `check_url`": (
                wordpress and self.check_url
            ),
            f"{self.server} needs `reload`, the command that makes it read its configuration": (
                configured and not command and not self.reload
            ),
        }
        if unmet := [message for message, applies in needs.items() if applies]:
            raise ValueError(f"host: {'; '.join(unmet)}")
        return self
