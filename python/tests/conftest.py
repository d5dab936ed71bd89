import asyncio
import os
import re
import runpy
import shutil
import subprocess
import tempfile
import threading
import uuid
from contextlib import AsyncExitStack
from pathlib import Path

import pytest

from vitrine import Client

ROOT = Path(__file__).parents[2]
ADMIN_KEY = "test-admin-key-0123456789abcdef0123456789"

runpy.run_path(ROOT / "test/peers/guard/sitecustomize.py")


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory):
    """A folder that Vitrine may read in place."""
    return tmp_path_factory.mktemp("shared")


@pytest.fixture(scope="session")
def url(shared_folder):
    """A running Vitrine, from this checkout's dist/, on its embedded database."""
    if not (ROOT / "dist/cli.js").exists():
        subprocess.run(["node", "scripts/build-server.ts"], cwd=ROOT, check=True)
    # Not under pytest's folder, which the database's own user may not enter.
    folder = tempfile.mkdtemp(prefix="vitrine-pytest-")
    env = {
        "PATH": os.environ["PATH"],
        "PORT": "0",
        "LOG_LEVEL": "error",
        "VITRINE_DATA_DIR": folder,
        "Bootstrap__AdminEmail": "admin@example.test",
        "Bootstrap__AdminPassword": "a long test password",
        "Bootstrap__ApiKey": ADMIN_KEY,
        "Artifacts__FileAllowedRoots": str(shared_folder),
    }
    command = ["node", ROOT / "bin/vitrine.js", "start", "--api-only"]
    with subprocess.Popen(command, env=env, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(found[1] for line in server.stdout if (found := re.search(r"is ready at (\S+)", line)))
        finally:
            server.terminate()
    shutil.rmtree(folder)


@pytest.fixture(scope="session")
def admin(url):
    with Client(url, ADMIN_KEY) as client:
        yield client


@pytest.fixture
def add_user(admin):
    """Makes an account, and gives its API key."""

    def add():
        account = {"email": f"{uuid.uuid4()}@example.test", "password": "a long test password", "withApiKey": True}
        return admin.request("POST", "/api/admin/users", account)["apiKey"]

    return add


@pytest.fixture(autouse=True)
def own_folders(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / ".cache"))
    monkeypatch.setenv("PROMETHEUS_ARTIFACT_CACHE_DIR", str(tmp_path / ".cache/agent"))


@pytest.fixture
def client(url, add_user, monkeypatch):
    monkeypatch.setenv("VITRINE_URL", url)
    monkeypatch.setenv("VITRINE_API_KEY", add_user())
    with Client() as client:
        yield client


@pytest.fixture
def serve(admin):
    """Runs a function as an agent's `process_analysis`, registers the agent, and gives its name."""
    from vitrine.agent import Agent

    loop, stack = asyncio.new_event_loop(), AsyncExitStack()
    thread = threading.Thread(target=loop.run_forever)
    thread.start()

    def start(process, **settings):
        agent = type("Tested", (Agent,), {"process_analysis": process})(name=f"agent{uuid.uuid4().hex[:8]}")
        address = asyncio.run_coroutine_threadsafe(stack.enter_async_context(agent.listen()), loop).result()
        added = admin.request("POST", "/api/admin/agents", {"name": agent.name, "url": address, **settings})
        assert added["health"]["ok"]
        return agent.name

    yield start
    asyncio.run_coroutine_threadsafe(stack.aclose(), loop).result()
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
