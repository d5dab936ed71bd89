import asyncio
import json
import sys
import threading
from array import array
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from a2a.server.tasks import TaskUpdater
from a2a.types import Part, TaskState

from vitrine import VitrineError
from vitrine.agent import executor


def read_json(client, artifact):
    return json.loads(client.download(artifact["id"]).read_bytes())


def new_chat(client):
    return client.request("POST", "/api/conversations", {})["id"]


def test_every_shape_of_artifact_is_a_readable_path_and_ids_are_the_catalogs(client, serve):
    async def process(self, params, context, event_queue):
        own_id = await self.send_json_artifact(context, event_queue, payload={"n": 1}, name="own")
        ids = [entry["artifact_id"] for entry in params["artifacts"]] + [own_id]
        paths = [await self.get_artifact_file_path(one, context=context, artifacts=params["artifacts"]) for one in ids]
        read = [[path.suffix, path.read_text(encoding="utf-8")] for path in paths]
        return {"read": read, "ownId": own_id, "named": params["artifact_id"], "steps": [*range(params["steps"])]}

    chat = new_chat(client)
    Path("a.csv").write_text("1,2")
    uploaded = client.upload("a.csv", conversation_id=chat)
    client.request("POST", f"/api/conversations/{chat}/artifacts", {"name": "note", "text_body": "é"})
    call = {"message": "", "artifactIds": [uploaded["id"]], "params": {"steps": 2}}
    own, result = client.run_tool(f"agent__{serve(process)}", call, conversation_id=chat)["artifacts"]
    assert read_json(client, result) == {
        "read": [[".csv", "1,2"], [".txt", "é"], [".json", '{\n  "n": 1\n}']],
        "ownId": own["id"],
        "named": uploaded["id"],
        "steps": [0, 1],
    }


@pytest.mark.parametrize(("is_allowed", "body"), [(False, "bytes"), (True, "uri")])
def test_a_local_file_stays_a_reference_only_where_vitrine_may_read_it(
    client, serve, shared_folder, monkeypatch, is_allowed, body
):
    async def process(self, params, context, event_queue):
        (file := shared_folder / "run 1.exo").write_text("mesh")
        await self.send_artifact_reference(
            context, event_queue, name="run 1.exo", description="Heat", uri=f"file://{file}", mime_type=None
        )

    monkeypatch.setenv("PROMETHEUS_ARTIFACT_FILE_ALLOWED_ROOTS", str(shared_folder))
    name = serve(process, allowedUriPrefixes=[shared_folder.as_uri()] if is_allowed else [])
    [artifact] = client.send_message(f"@{name} go")["artifacts"]
    assert (artifact["body"], artifact["kind"], artifact["description"]) == (body, "exodus", "Heat")
    assert client.download(artifact["id"]).read_text() == "mesh"


def test_a_link_out_of_the_roots_is_not_followed(client, serve, tmp_path, monkeypatch):
    async def process(self, params, context, event_queue):
        await self.send_artifact_reference(context, event_queue, name="a", uri=(tmp_path / "runs/link").as_uri())

    Path("private.txt").write_text("secret")
    Path("runs").mkdir()
    Path("runs/link").symlink_to(tmp_path / "private.txt")
    monkeypatch.setenv("PROMETHEUS_ARTIFACT_FILE_ALLOWED_ROOTS", str(tmp_path / "runs"))
    with pytest.raises(VitrineError, match="outside the folders"):
        client.send_message(f"@{serve(process)} go")
    assert client.list() == []


def test_a_question_is_answered_and_a_result_after_the_final_status_is_kept(client, serve):
    async def process(self, params, context, event_queue):
        call = self.get_call(context)
        if not call.history:
            await self.send_status_update(context, event_queue, TaskState.TASK_STATE_INPUT_REQUIRED, "How hot?")
            return {"status": "waiting"}
        await self.send_status_update(context, event_queue, state="completed", message="Solved.", final=True)
        return {"said": [*call.history, call.message], "peak": float("nan"), "field": array("d", [0.5])}

    asked = client.send_message(f"@{serve(process)} Solve it")
    assert (asked["text"], asked["artifacts"]) == ("How hot?", [])
    reply = client.send_message("300", conversation_id=asked["conversationId"])
    assert reply["text"] == "Solved."
    assert read_json(client, reply["artifacts"][0]) == {"said": ["Solve it", "300"], "peak": None, "field": [0.5]}


def test_stop_cancels_the_analysis_and_keeps_what_it_had_sent(client, serve):
    started, cancelled = threading.Event(), threading.Event()

    async def process(self, params, context, event_queue):
        await self.send_text_artifact(context, event_queue, text="So far", name="log.md")
        started.set()
        try:
            await asyncio.sleep(60)
        except asyncio.CancelledError:
            cancelled.set()
            raise

    chat = new_chat(client)
    with ThreadPoolExecutor() as pool:
        reply = pool.submit(client.send_message, f"@{serve(process)} go", conversation_id=chat)
        assert started.wait(30)
        client.request("POST", f"/api/conversations/{chat}/stop")
    assert cancelled.wait(30)
    assert (reply.result()["status"], [one["fileName"] for one in client.list()]) == ("stopped", ["log.md"])


def test_an_analysis_that_blocks_for_longer_than_the_timeout_is_not_given_up(client, serve, monkeypatch):
    async def process(self, params, context, event_queue):
        threading.Event().wait(4)
        return "Done."

    monkeypatch.setattr(executor, "HEARTBEAT_SECONDS", 0.2)
    assert client.send_message(f"@{serve(process, timeoutSeconds=3)} go")["text"] == "Done."


def test_a_script_that_exits_fails_its_task_and_the_sdks_own_events_pass(client, serve):
    async def process(self, params, context, event_queue):
        if context.get_user_input() == "exit":
            sys.exit("No licence")
        updater = TaskUpdater(event_queue, context.task_id, context.context_id)
        await updater.add_artifact([Part(text="Raw")], name="raw.md")
        await updater.complete(updater.new_agent_message([Part(text="By the SDK.")]))

    name = serve(process)
    with pytest.raises(VitrineError, match="The analysis exited: No licence"):
        client.send_message(f"@{name} exit")
    reply = client.send_message(f"@{name} go")
    assert (reply["text"], reply["artifacts"][0]["fileName"]) == ("By the SDK.", "raw.md")
