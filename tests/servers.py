"""Real servers on loopback, each with its files in a folder of its own."""

import getpass
import os
import socket
import subprocess
import time
from contextlib import contextmanager
from typing import NamedTuple

from .programs import program


class Running(NamedTuple):
    url: str
    reload: str
    """A shell command."""


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


@contextmanager
def listening(command, port, folder):
    home = {name: str(folder) for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME")}
    with (folder / "output").open("wb") as output:
        # Apache signals its whole process group when it stops.
        process = subprocess.Popen(
            command, stdout=output, stderr=output, env=os.environ | home, start_new_session=True
        )
    try:
        while True:
            assert process.poll() is None, (folder / "output").read_text()
            with socket.socket() as client:
                if client.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.02)
        yield process
    finally:
        process.terminate()
        process.wait()


@contextmanager
def nginx(folder, include, root=None):
    """Each web server includes the files that match `include` in its one site."""
    binary, port, config = program("nginx"), free_port(), folder / "nginx.conf"
    folder.mkdir(parents=True, exist_ok=True)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    config.write_text(f"""
        daemon off; pid {folder}/pid; error_log stderr;
        {"user root;" if os.getuid() == 0 else ""}
        events {{ worker_connections 1024; }}
        http {{
            access_log off; types {{ text/html html; }}
            {" ".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)}
            root {root or folder / "empty"};
            server {{ listen 127.0.0.1:{port}; include "{include}"; }}
        }}""")
    command = [binary, "-e", "stderr", "-c", str(config)]
    with listening(command, port, folder):
        yield Running(f"http://127.0.0.1:{port}", " ".join([*command, "-s", "reload"]))


@contextmanager
def caddy(folder, include, root=None):
    binary, port, config = program("caddy"), free_port(), folder / "Caddyfile"
    folder.mkdir(parents=True, exist_ok=True)
    files = f"root * {root}\nfile_server" if root else ""
    config.write_text(
        f"{{\nadmin 127.0.0.1:{free_port()}\nauto_https off\n}}\n"
        f'http://127.0.0.1:{port} {{\nbind 127.0.0.1\nimport "{include}"\n{files}\n}}\n'
    )
    with listening([binary, "run", "--config", config], port, folder):
        yield Running(f"http://127.0.0.1:{port}", f"{binary} reload --config {config}")


@contextmanager
def apache(folder, include, root=None):
    """Started by root, Apache reads as nobody, so its files must be open to everyone."""
    binary, port, config = program("apache2"), free_port(), folder / "apache.conf"
    (folder / "empty").mkdir(parents=True, exist_ok=True)
    modules = ("mpm_event", "authz_core", "dir", "mime", "rewrite")
    loads = (f"LoadModule {name}_module /usr/lib/apache2/modules/mod_{name}.so" for name in modules)
    config.write_text(
        "\n".join(loads)
        + f"""
        ServerName 127.0.0.1
        Listen 127.0.0.1:{port}
        PidFile {folder}/pid
        ErrorLog {folder}/errors
        User nobody
        Group nogroup
        TypesConfig /dev/null
        MaxKeepAliveRequests 0
        DocumentRoot {root or folder / "empty"}
        <VirtualHost 127.0.0.1:{port}>
            IncludeOptional "{include}"
        </VirtualHost>
        """
    )
    with listening([binary, "-f", config, "-DFOREGROUND"], port, folder):
        yield Running(f"http://127.0.0.1:{port}", f"{binary} -f {config} -k graceful")


WEB_SERVERS = {"nginx": nginx, "caddy": caddy, "apache": apache}


@contextmanager
def sshd(folder):
    """Yields the `ssh` command that logs in to it, and the destination to give that."""
    binary, port = program("sshd"), free_port()
    folder.mkdir(parents=True)
    for key in ("host", "client"):
        generate = [program("ssh-keygen"), "-q", "-t", "ed25519", "-N", "", "-f", folder / key]
        subprocess.run(generate, check=True)
    (folder / "known").write_text(f"[127.0.0.1]:{port} {(folder / 'host.pub').read_text()}")
    (folder / "config").write_text(
        f"ListenAddress 127.0.0.1:{port}\nHostKey {folder}/host\nPidFile none\nStrictModes no\n"
        f"AuthorizedKeysFile {folder}/client.pub\nPasswordAuthentication no\n"
        "KexAlgorithms curve25519-sha256\n"
    )
    if os.getuid() == 0:
        os.makedirs("/run/sshd", exist_ok=True)  # noqa: PTH103
    with listening([binary, "-D", "-e", "-f", folder / "config"], port, folder):
        options = f"-F /dev/null -p {port} -i {folder}/client -o UserKnownHostsFile={folder}/known"
        shared = f"-o ControlMaster=auto -o ControlPath={folder}/socket -o ControlPersist=1"
        yield f"ssh {options} {shared}", f"{getpass.getuser()}@127.0.0.1"
