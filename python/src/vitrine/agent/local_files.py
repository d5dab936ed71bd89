import os
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

ROOTS_VARIABLES = ("Artifacts__FileAllowedRoots", "PROMETHEUS_ARTIFACT_FILE_ALLOWED_ROOTS")
CACHE_VARIABLES = ("Artifacts__CacheDir", "PROMETHEUS_ARTIFACT_CACHE_DIR")


def setting(*names: str) -> str:
    return next(filter(None, map(os.environ.get, names)), "")


def cache_folder() -> Path:
    return Path(setting(*CACHE_VARIABLES) or Path.home() / ".cache" / "vitrine-agent").expanduser().resolve()


def is_file_uri(uri: str) -> bool:
    return uri.lower().startswith("file:")


def resolve_local_file(uri: str) -> Path:
    """The real path of a readable file. Symbolic links and `..` are resolved before the allowed roots are compared."""
    parts = urlsplit(uri)
    if parts.netloc not in ("", "localhost"):
        raise FileNotFoundError("A file URI looks like file:///folder/name, with no host.")
    file = Path(url2pathname(parts.path)).resolve()
    roots = [Path(root).expanduser().resolve() for root in setting(*ROOTS_VARIABLES).split(os.pathsep) if root]
    # The cache holds the files of everyone who has called this agent.
    if not any(file.is_relative_to(root) for root in roots) or file.parent == cache_folder():
        raise PermissionError(f"{file.name} lies outside the folders that the agent's {ROOTS_VARIABLES[1]} allows.")
    if not (file.is_file() and os.access(file, os.R_OK)):
        raise FileNotFoundError(f"{file.name} is missing or cannot be read.")
    return file
