import hashlib
import os
import socket
import threading
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

import httpx
import pytest

from vitrine import Client, VitrineError, upload
from vitrine import client as client_module
from vitrine.download import place_in

MIB = 2**20


def write(name, content):
    Path(name).write_bytes(content)
    return Path(name)


@pytest.fixture
def bad_line(url):
    """An address of the server at which each connection breaks after 2 MiB in either direction."""
    listener = socket.create_server(("127.0.0.1", 0))

    def carry(source, target):
        carried = 0
        with suppress(OSError):
            while carried < 2 * MIB and (chunk := source.recv(65536)):
                target.sendall(chunk)
                carried += len(chunk)
        for end in (source, target):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
        source.close()

    def accept():
        with suppress(OSError):
            while True:
                ends = listener.accept()[0], socket.create_connection(("127.0.0.1", httpx.URL(url).port))
                for pair in (ends, ends[::-1]):
                    threading.Thread(target=carry, args=pair, daemon=True).start()

    threading.Thread(target=accept, daemon=True).start()
    with listener:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"


def test_a_file_goes_up_and_comes_down_whole_over_a_line_that_keeps_breaking(bad_line, add_user):
    content, seen = os.urandom(5 * MIB), []
    client = Client(bad_line, add_user())
    artifact = client.upload(write("Größe.bin", content), progress=lambda *both: seen.append(both))
    assert (artifact["fileName"], artifact["sha256"]) == ("Größe.bin", hashlib.sha256(content).hexdigest())
    assert seen[-1] == (5 * MIB, 5 * MIB)
    assert client.download(artifact["id"]).read_bytes() == content
    assert sorted(os.listdir()) == [".cache", "Größe (2).bin", "Größe.bin"]


def test_an_interrupted_upload_goes_on_in_another_client(client, monkeypatch):
    monkeypatch.setattr(upload, "REQUEST_BYTES", MIB)
    file, seen = write("a.bin", os.urandom(4 * MIB)), []

    def interrupt(done, _total):
        if done == 3 * MIB:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        client.upload(file, progress=interrupt)
    artifact = Client().upload(file, progress=lambda done, _total: seen.append(done))
    assert artifact["sha256"] == hashlib.sha256(file.read_bytes()).hexdigest()
    assert seen[0] > 2 * MIB


def test_a_file_that_changes_during_its_upload_is_refused(client):
    file = write("growing.log", os.urandom(3 * MIB))
    with pytest.raises(VitrineError, match="changed during its upload"):
        client.upload(file, progress=lambda *_: file.write_bytes(b"other"))
    assert client.list() == []


def test_it_lists_across_pages_runs_tools_and_shares(client, monkeypatch):
    monkeypatch.setattr(client_module, "PAGE_SIZE", 2)
    ids = [client.upload(write(f"{number}.csv", b"x" * number))["id"] for number in range(4)]
    [note] = client.run_tool("create_artifact", {"fileName": "a.md", "text": "é"})["artifacts"]
    assert [artifact["id"] for artifact in client.list()] == [note["id"], *reversed(ids)]
    assert len(client.list(limit=3)) == 3
    assert client.download(note["id"], "out/").read_text(encoding="utf-8") == "é"
    link = client.share(note["id"], expires_at=datetime.now() + timedelta(days=1))
    assert httpx.get(link["downloadUrl"]).text == "é"


def test_failures_have_the_servers_code_and_message(client, url, add_user):
    artifact = client.upload(write("private.txt", b"mine"))
    with pytest.raises(VitrineError) as refused:
        Client(url, add_user()).download(artifact["id"], "stolen.txt")
    assert (refused.value.code, refused.value.status, Path("stolen.txt").exists()) == ("not_found", 404, False)
    with pytest.raises(VitrineError, match="No chat model"):
        client.send_message("Hello")
    with socket.socket() as closed, pytest.raises(VitrineError, match="could not be reached"):
        closed.bind(("127.0.0.1", 0))
        Client(f"http://127.0.0.1:{closed.getsockname()[1]}").list()


@pytest.mark.parametrize(
    ("name", "expected"),
    [("../../etc/x", "_.._etc_x"), ("..", "file"), (".profile", "profile"), ("é" * 250 + ".csv", "é" * 118 + ".csv")],
    ids=["climbing", "dots", "hidden", "long"],
)
def test_a_download_stays_in_its_folder(tmp_path, name, expected):
    assert place_in(tmp_path, name) == tmp_path / expected
