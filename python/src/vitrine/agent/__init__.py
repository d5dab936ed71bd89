"""Write a specialist agent: subclass `Agent`, and call its `run`."""

try:
    from a2a.server.agent_execution import RequestContext
    from a2a.server.events import EventQueue
except ImportError as cause:
    raise ImportError('vitrine.agent needs the extra "agent": pip install "./python[agent]"') from cause

from vitrine.agent.agent import Agent
from vitrine.agent.artifact_reference import ArtifactReference
from vitrine.agent.call import Call
from vitrine.agent.card import Skill

__all__ = ["Agent", "ArtifactReference", "Call", "EventQueue", "RequestContext", "Skill"]
