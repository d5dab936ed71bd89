"""Follows the `steps` of a wire vector with the Python kit."""

import os

from vitrine.agent import Agent

SENDERS = {
    "json": "send_json_artifact",
    "text": "send_text_artifact",
    "file": "send_file",
    "reference": "send_artifact_reference",
    "status": "send_status_update",
}


class Scripted(Agent):
    async def process_analysis(self, params, context, event_queue):
        call = self.get_call(context)
        for step in params["steps"]:
            [(kind, value)] = step.items()
            if kind == "return":
                return value
            if kind == "throw":
                raise RuntimeError(value)
            if kind == "read":
                path = await self.get_artifact_file_path(value, context=context, artifacts=params["artifacts"])
                return f"{path.suffix} {path.read_text(encoding='utf-8')}"
            if kind == "describe":
                catalog = [entry.artifact_id for entry in call.artifacts]
                named = {"artifactIds": call.artifact_ids, "catalog": catalog}
                return {"message": call.message, "history": call.history, **named, value: params[value]}
            sent_id = await getattr(self, SENDERS[kind])(context, event_queue, **value)
            if sent_id and call.credential:
                await self.send_status_update(context, event_queue, message=f"Sent {sent_id}")


Scripted(name="scripted").run(token=os.environ["TOKEN"])
