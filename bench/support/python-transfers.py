"""The Python side of python-kit.bench.ts. Each case reports how far it raised this process's peak memory."""

import json
import resource
import sys

from vitrine import Client
from vitrine.agent import Agent


def peak_mb():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


class Transfer(Agent):
    async def process_analysis(self, params, context, event_queue):
        if params["artifact_id"]:
            path = await self.get_artifact_file_path(params["artifact_id"], context=context)
        else:
            path = params["path"]
            await self.send_file(context, event_queue, path=path)
        return json.dumps({"addedMb": peak_mb() - before, "path": str(path)})


before = peak_mb()
match sys.argv[1:]:
    case ["agent"]:
        Transfer(name="transfer").run()
    case ["upload", path]:
        print(json.dumps({"id": Client().upload(path)["id"], "addedMb": peak_mb() - before}))
    case ["download", artifact_id, path]:
        print(json.dumps({"path": str(Client().download(artifact_id, path)), "addedMb": peak_mb() - before}))
