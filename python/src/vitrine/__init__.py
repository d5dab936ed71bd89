"""A client for Vitrine. The kit for writing agents is `vitrine.agent`."""

from vitrine.client import Client
from vitrine.errors import VitrineError
from vitrine.shapes import Artifact, Progress, Project, Reply, Share

__all__ = ["Artifact", "Client", "Progress", "Project", "Reply", "Share", "VitrineError"]
