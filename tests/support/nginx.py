"""A private nginx that runs deploy/nginx.conf itself, with only its ports and paths replaced.

proxy = Nginx()
with Stack({"SCORECAST_SITE_URL": proxy.url}) as node, proxy.serving(node.port, other_port):
    httpx.get(proxy.url, verify=proxy.tls)
"""

import contextlib
import re
import ssl
import subprocess
import tempfile
from pathlib import Path

from tests.support.processes import find_program, free_port, listening, server
from tests.support.stack import ROOT

_MAIN = """
daemon off;
pid nginx.pid;
worker_rlimit_nofile 20000;
events { worker_connections 16384; }
http {
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    scgi_temp_path scgi;
    uwsgi_temp_path uwsgi;
    include site.conf;
}
"""


class Nginx:
    """`url` is known before it runs, because the nodes need it. `tls` trusts its certificate."""

    def __init__(self):
        self.port = free_port()
        self.url = f"https://127.0.0.1:{self.port}"

    @contextlib.contextmanager
    def serving(self, first_port, second_port):
        with tempfile.TemporaryDirectory(prefix="nginx-") as name:
            folder = Path(name)
            folder.chmod(0o755)  # under root, its workers are another user's
            self.tls = _certify(folder)
            (folder / "nginx.conf").write_text(_MAIN)
            (folder / "site.conf").write_text(self._site(folder, first_port, second_port))
            argv = [find_program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
            with server(argv, log=folder / "log", ready=lambda: listening(self.port)):
                yield self

    def _site(self, folder, first_port, second_port):
        text = (ROOT / "deploy" / "nginx.conf").read_text()
        for pattern, replacement in {
            r"127\.0\.0\.1:8001\b": f"127.0.0.1:{first_port}",
            r"127\.0\.0\.1:8002\b": f"127.0.0.1:{second_port}",
            r"listen \[::\].*": "",
            r"listen 80\b": f"listen 127.0.0.1:{free_port()}",
            r"listen 443\b": f"listen 127.0.0.1:{self.port}",
            r"/etc/letsencrypt/live/[^/]+": str(folder),
        }.items():
            text, count = re.subn(pattern, replacement, text)
            assert count, f"deploy/nginx.conf no longer has {pattern}"
        return text


def _certify(folder):
    request = (
        "openssl req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 "
        "-subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1 "
        "-keyout privkey.pem -out fullchain.pem"
    )
    subprocess.run(request.split(), cwd=folder, check=True, capture_output=True)
    return ssl.create_default_context(cafile=folder / "fullchain.pem")
