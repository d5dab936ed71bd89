import asyncio
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from vitrine.agent import Agent, ArtifactReference
from vitrine.agent.artifact_files import ArtifactFiles
from vitrine.agent.remote_files import is_public_address


class Idle(Agent):
    async def process_analysis(self, params, context, event_queue):
        return None


def path_of(**entry):
    return asyncio.run(Idle(name="idle").get_artifact_file_path("a", artifacts=[ArtifactReference("a", **entry)]))


@pytest.fixture
def web():
    """A file server, and a stand-in for DeepLynx."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.answer(b'"made-up-token"')

        def do_GET(self):
            server.asked.append(self.path)
            if self.path == "/moved.csv":
                return self.answer(b"", 302, Location=f"http://localhost:{server.server_port}/a.csv")
            body = f"{self.path} {self.headers['Authorization']}".encode()
            self.answer(body, length=1000 if self.path == "/cut.csv" else None)

        def answer(self, body, status=200, length=None, **headers):
            self.send_response(status)
            for name, value in {**headers, "Content-Length": length or len(body)}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.host = [], f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_a_remote_file_is_fetched_once_and_only_from_a_listed_host(web, monkeypatch, tmp_path):
    with pytest.raises(PermissionError, match="private address"):
        path_of(uri=f"http://{web.host}/a.csv")
    monkeypatch.setenv("Artifacts__AllowedPrivateHosts", web.host)
    first, second = (path_of(uri=f"http://{web.host}/a.csv") for _ in range(2))
    assert (first, first.suffix, first.read_text(), web.asked) == (second, ".csv", "/a.csv None", ["/a.csv"])
    with pytest.raises(PermissionError, match="localhost is a private address"):
        path_of(uri=f"http://{web.host}/moved.csv")
    with pytest.raises(OSError, match="cut off"):
        path_of(uri=f"http://{web.host}/cut.csv")
    assert [*(tmp_path / ".cache/agent").iterdir()] == [first]


def test_a_deeplynx_item_is_read_with_the_agents_key(web, monkeypatch):
    for name, value in {"BaseUrl": f"http://{web.host}", "ApiKey": "made-up", "ApiSecret": "made-up"}.items():
        monkeypatch.setenv(f"DeepLynx__{name}", value)
    path = path_of(uri="deeplynx://organizations/1/projects/2/items/3", name="mesh.exo")
    assert (path.suffix, path.read_text()) == (".exo", "/organizations/1/projects/2/files/3 Bearer made-up-token")


def test_a_full_cache_drops_old_entries_but_none_that_a_task_holds(monkeypatch):
    monkeypatch.setenv("Artifacts__CacheMaxBytes", "5")
    task = ArtifactFiles(None, {})
    held = asyncio.run(task.path_of("a", [ArtifactReference("a", text_body="held")]))
    old, new = path_of(text_body="older"), path_of(text_body="newer")
    assert [path.exists() for path in (held, old, new)] == [True, False, True]


def test_the_cache_is_out_of_reach_inside_an_allowed_root(monkeypatch, tmp_path):
    monkeypatch.setenv("PROMETHEUS_ARTIFACT_FILE_ALLOWED_ROOTS", str(tmp_path))
    with pytest.raises(PermissionError):
        path_of(uri=path_of(text_body="someone's file").as_uri())


@pytest.mark.parametrize("address", ["10.0.0.1", "100.64.0.1", "169.254.1.1", "::1", "::ffff:10.0.0.1", "2002:a00:1::"])
def test_special_addresses_are_not_public(address):
    assert not is_public_address(address)
    assert is_public_address("93.184.216.34")
