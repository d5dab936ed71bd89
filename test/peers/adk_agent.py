"""A Google ADK agent behind the ADK's own A2A server. Only its model is a stand-in."""

import asyncio
import sys

from google.adk.a2a.utils.agent_card_builder import AgentCardBuilder
from google.adk.a2a.utils.agent_to_a2a import to_a2a
from google.adk.agents import LlmAgent
from google.adk.models import BaseLlm, LlmResponse
from google.genai import types

from serving import serve

ASKED = types.Part.from_function_call(name="yield_strength", args={"grade": "S355"})


def yield_strength(grade: str) -> dict:
    """Looks up a steel's yield strength."""
    return {"grade": grade, "mpa": 355}


class ScriptedModel(BaseLlm):
    async def generate_content_async(self, llm_request, stream=False):
        last = llm_request.contents[-1].parts
        said = [part.text for content in llm_request.contents if content.role == "user" for part in content.parts]
        question = next(text for text in reversed(said) if text and "?" in text)
        if "broken" in question:
            raise RuntimeError("The model is overloaded.")
        if last[0].function_response:
            parts = [types.Part(text=f"S355 yields at {last[0].function_response.response['mpa']} MPa.")]
            if "table" in question:
                table = types.Blob(data=b"grade,mpa\nS355,355\n", mime_type="text/csv", display_name="grades.csv")
                parts.append(types.Part(inline_data=table))
        else:
            parts = [types.Part(text="Private reasoning.", thought=True), types.Part(text="Let me look."), ASKED]
        yield LlmResponse(content=types.Content(role="model", parts=parts))


def make_app(port):
    agent = LlmAgent(
        name="steel", description="Knows steel.", model=ScriptedModel(model="none"), tools=[yield_strength]
    )
    card = asyncio.run(AgentCardBuilder(agent=agent, rpc_url=f"http://127.0.0.1:{port}/").build())
    card.capabilities.streaming = sys.argv[1] == "streaming"
    return to_a2a(agent, host="127.0.0.1", port=port, agent_card=card)


serve(make_app)
