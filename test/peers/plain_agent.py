"""An agent on the standard library alone, written from docs/agent-contract.md. It hashes the files it is given."""

import hashlib
import json
import sys
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.request import Request, urlopen


def run(message):
    """Yields lines of progress (strings) and A2A artifacts (dicts)."""
    files = []
    for part in message["parts"]:
        if "url" in part:
            yield f"Reading {part['filename']}"
            digest, size = hashlib.sha256(), 0
            with urlopen(part["url"]) as response:
                while chunk := response.read(1 << 20):
                    digest.update(chunk)
                    size += len(chunk)
            files.append({"name": part["filename"], "sizeBytes": size, "sha256": digest.hexdigest()})
    if not files:
        raise ValueError("Attach at least one file.")

    # A small result travels in the stream.
    yield {"name": "checksums.json", "parts": [{"data": {"files": files}}], "metadata": {"json_type": "checksums"}}

    # A file of any size is uploaded under the task's credential. `data` may also be an open file.
    vitrine = message["metadata"]["vitrine"]
    upload = Request(
        f"{vitrine['baseUrl']}/api/task/files?fileName=SHA256SUMS.txt",
        data="".join(f"{file['sha256']}  {file['name']}\n" for file in files).encode(),
        headers={"Authorization": f"Bearer {vitrine['token']}", "Content-Type": "text/plain"},
    )
    with urlopen(upload) as response:
        yield {"parts": [{"url": f"artifact:{json.load(response)['artifact_id']}"}]}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        endpoint = {"url": f"http://{self.headers['Host']}/", "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}
        self.send_json(
            {
                "name": "checksum",
                "description": "Reports the size and SHA-256 of files.",
                "version": "1.0.0",
                "supportedInterfaces": [endpoint],
                "capabilities": {"streaming": True},
                "defaultInputModes": ["*/*"],
                "defaultOutputModes": ["application/json", "text/plain"],
                "skills": [{"id": "checksum", "name": "Checksum", "description": "Name the files.", "tags": []}],
            }
        )

    def do_POST(self):
        if self.headers.get_content_type() != "application/json":
            return self.send_error(415)
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        reply = {"jsonrpc": "2.0", "id": request["id"]}
        if request["method"] != "SendStreamingMessage":
            return self.send_json({**reply, "error": {"code": -32004, "message": "This agent only streams."}})

        message = request["params"]["message"]
        ids = {"taskId": str(uuid.uuid4()), "contextId": message.get("contextId") or str(uuid.uuid4())}

        def send(result):
            self.wfile.write(f"data: {json.dumps({**reply, 'result': result})}\n\n".encode())

        def send_status(state, text):
            said = {"messageId": str(uuid.uuid4()), "role": "ROLE_AGENT", "parts": [{"text": text}]}
            send({"statusUpdate": {**ids, "status": {"state": f"TASK_STATE_{state}", "message": said}}})

        self.start("text/event-stream")
        send({"task": {"id": ids["taskId"], "contextId": ids["contextId"], "status": {"state": "TASK_STATE_WORKING"}}})
        try:
            for item in run(message):
                if isinstance(item, str):
                    send_status("WORKING", item)
                else:
                    artifact = {"artifactId": str(uuid.uuid4()), **item}
                    send({"artifactUpdate": {**ids, "artifact": artifact, "lastChunk": True}})
            send_status("COMPLETED", "Here are the checksums.")
        except Exception as error:
            send_status("FAILED", str(error))

    def start(self, content_type):
        self.send_response(200)
        self.send_header("Content-Type", content_type)
        self.end_headers()

    def send_json(self, body):
        self.start("application/json")
        self.wfile.write(json.dumps(body).encode())


if __name__ == "__main__":
    server = ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1]) if len(sys.argv) > 1 else 4103), Handler)
    print(f"http://127.0.0.1:{server.server_port}", flush=True)
    server.serve_forever()
