"""Real nginx with HTTPS, set up as the operator's page shows."""

import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

from tests.promises.documented import page

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
    access_log off;
    {temporary}
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate certificate.pem;
        ssl_certificate_key key.pem;
        {locations}
    }}
}}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def proxying(folder, port, upstream):
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost"
    files = "-keyout", "key.pem", "-out", "certificate.pem"
    subprocess.run([*certify.split(), *files], cwd=folder, check=True, capture_output=True)
    (documented,) = re.findall(r"```nginx\n(.*?)```", page("service.md"), re.DOTALL)
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    (folder / "nginx.conf").write_text(
        CONFIGURATION.format(
            port=port,
            temporary=" ".join(f"{kind}_temp_path {kind};" for kind in kinds),
            locations=documented.replace("http://127.0.0.1:8000", upstream),
        )
    )
    with subprocess.Popen([NGINX, "-e", "stderr", "-p", folder, "-c", "nginx.conf"]) as nginx:
        try:
            while not (folder / "nginx.pid").exists():
                assert nginx.poll() is None
                time.sleep(0.05)
            yield
        finally:
            nginx.terminate()
