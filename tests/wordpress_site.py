"""A real WordPress and its MariaDB on loopback, from the packages of `.ci/install-wordpress`."""

import getpass
import json
import os
import shutil
import signal
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from estate.wordpress.client import PASSWORD, USER

from .programs import program
from .servers import free_port, listening

PACKAGE = Path("/usr/share/wordpress")
_CONFIG = """<?php
define('DB_NAME', 'wordpress'); define('DB_USER', 'root'); define('DB_PASSWORD', '');
define('DB_HOST', 'localhost:{socket}'); define('DB_CHARSET', 'utf8mb4');
define('WP_HOME', file_get_contents(__DIR__ . '/home.txt')); define('WP_SITEURL', WP_HOME);
define('WP_DEFAULT_THEME', 'twentytwentyone');
define('WP_HTTP_BLOCK_EXTERNAL', true); define('DISABLE_WP_CRON', true);
define('WP_ENVIRONMENT_TYPE', 'local');  // Or else plain HTTP ignores application passwords.
$table_prefix = 'wp_';
if (!defined('ABSPATH')) define('ABSPATH', __DIR__ . '/');
require_once ABSPATH . 'wp-settings.php';
"""
_ROUTER = """<?php
if (is_file(__DIR__ . urldecode(parse_url($_SERVER['REQUEST_URI'], PHP_URL_PATH)))) return false;
$_SERVER['SCRIPT_NAME'] = $_SERVER['PHP_SELF'] = '/index.php';
unset($_SERVER['PATH_INFO']);
if ($_SERVER['REQUEST_METHOD'] != 'GET')
    file_put_contents(__DIR__ . '/writes.log', '.', FILE_APPEND);
require __DIR__ . '/index.php';
"""
_BEFORE_INSTALLING = """
define('WP_INSTALLING', true);
function wp_mail() {}
function wp_install_defaults() {
    wp_insert_term('Uncategorized', 'category');
    update_option('permalink_structure', '/%postname%/');
}
"""
_INSTALL = """
require ABSPATH . 'wp-admin/includes/upgrade.php';
add_filter('pre_http_request', fn() => new WP_Error('offline', 'The tests are offline.'));
wp_install('Field notes', 'owner', 'owner@example.org', true);
return WP_Application_Passwords::create_new_application_password(1, ['name' => 'estate'])[0];
"""


class WordPress:
    """It starts empty, with `/%postname%/` permalinks. `login` is its administrator's."""

    def __init__(self, root, url):
        self.root, self.url, self.backend, self.login = root, url, url, {}

    def php(self, code, given=None, before=""):
        """What some PHP returns, run as the administrator, with `given` as `$given`."""
        script = f"""
            $_SERVER['HTTP_HOST'] = '{self.url.partition("//")[2]}'; {before}
            require '{self.root}/wp-load.php';
            if (!wp_installing()) wp_set_current_user(1);
            $run = function ($given) {{ global $wpdb; {code} }};
            echo json_encode($run(json_decode(file_get_contents('php://stdin'), true)));"""
        done = subprocess.run(
            [program("php"), "-r", script], input=json.dumps(given), capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return json.loads(done.stdout)

    def add(self, pages, kind="page"):
        """Publish {address: (title, HTML)}, parents first. Gives each one's id."""
        code = """
            [$pages, $kind] = $given;
            foreach ($pages as $address => [$title, $html]) {
                $ids[$address] = wp_insert_post(wp_slash([
                    'post_type' => $kind, 'post_status' => 'publish', 'post_title' => $title,
                    'post_content' => $html, 'post_name' => basename($address),
                    'post_parent' => get_page_by_path(dirname($address))->ID ?? 0,
                ]));
            }
            return $ids;"""
        return self.php(code, [pages, kind])

    def edit(self, post, **fields):
        """As in wp-admin: `edit(7, post_content="…")`."""
        self.php("wp_update_post(wp_slash($given));", {"ID": post, **fields})

    def redirection(self, rules=()):
        """Switch on the stand-in for the Redirection plugin, with the owner's {source: target}."""
        code = """
            $groups = [1 => ['id' => 1, 'name' => 'Redirections']];
            update_option('stand_in', ['last' => 1, 'redirect' => [], 'group' => $groups]);
            foreach ($given as $source => $target) {
                stand_in_put('redirect', 0, stand_in_rule([
                    'url' => $source, 'match_type' => 'url', 'action_type' => 'url',
                    'action_code' => 301, 'action_data' => ['url' => $target], 'group_id' => 1,
                ]));
            }"""
        self.php(code, dict(rules))

    def empty(self):
        self.php("""
            foreach (['posts', 'postmeta'] as $table) $wpdb->query("DELETE FROM {$wpdb->$table}");
            delete_option('stand_in');
            update_option('show_on_front', 'posts');""")


@contextmanager
def _database(folder):
    socket = folder / "socket"
    options = ["--no-defaults", f"--datadir={folder / 'data'}", f"--user={getpass.getuser()}"]
    options += ["--innodb-log-file-size=8M", "--innodb-flush-log-at-trx-commit=0"]
    (folder / "data" / "wordpress").mkdir(parents=True)
    server = [program("mariadbd"), *options, "--skip-networking", "--skip-grant-tables"]
    with (folder / "database.log").open("wb") as log:
        process = subprocess.Popen([*server, f"--socket={socket}"], stdout=log, stderr=log)
    try:
        while not socket.exists():
            assert process.poll() is None, (folder / "database.log").read_text()
            time.sleep(0.02)
        yield socket
    finally:
        process.kill()
        process.wait()


@contextmanager
def running():
    php, port = program("php"), free_port()
    program("mariadbd")
    if not PACKAGE.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("wordpress is not installed")
    with ExitStack() as stack:
        # Not pytest's folder, whose name can be too long for a socket.
        folder = Path(stack.enter_context(TemporaryDirectory()))
        site = WordPress(folder / "site", f"http://127.0.0.1:{port}")
        subprocess.run(["cp", "-rL", PACKAGE, site.root], check=True)
        socket = stack.enter_context(_database(folder))
        (site.root / "wp-config.php").write_text(_CONFIG.format(socket=socket))
        (site.root / "home.txt").write_text(site.url)
        (site.root / "writes.log").touch()
        (site.root / "router.php").write_text(_ROUTER)
        (plugins := site.root / "wp-content/mu-plugins").mkdir()
        shutil.copy(Path(__file__).with_name("redirection_stand_in.php"), plugins)
        site.login = {USER: "owner", PASSWORD: site.php(_INSTALL, before=_BEFORE_INSTALLING)}
        serve = ["env", "PHP_CLI_SERVER_WORKERS=3", php, "-q", "-d", "opcache.enable_cli=1"]
        serve += ["-S", f"127.0.0.1:{port}", "-t", site.root, site.root / "router.php"]
        process = stack.enter_context(listening(serve, port, folder))
        stack.callback(os.killpg, process.pid, signal.SIGTERM)  # Its workers would outlive it.
        yield site


@pytest.fixture(scope="session")
def wordpress_server():
    with running() as site:
        yield site


@pytest.fixture
def wordpress(wordpress_server, monkeypatch):
    """The site, emptied, with its login in the environment. Import `wordpress_server` too."""
    wordpress_server.empty()
    for name, value in wordpress_server.login.items():
        monkeypatch.setenv(name, value)
    return wordpress_server
