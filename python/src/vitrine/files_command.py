"""Puts files into Vitrine and gets them back. Set VITRINE_URL and VITRINE_API_KEY."""

import argparse
import json
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from vitrine.client import Client
from vitrine.errors import VitrineError
from vitrine.shapes import Artifact, Progress


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="vitrine-files", description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="command")
    put = commands.add_parser("put", help="upload files, and print their ids; run it again to resume")
    put.add_argument("files", nargs="+", type=Path)
    put.add_argument("--name", help="the name to give a single file")
    put.add_argument("--pin", action="store_true", help="keep the files from expiring")
    get = commands.add_parser("get", help="download files by id, and print their paths")
    get.add_argument("ids", nargs="+")
    get.add_argument("-o", "--output", default=".", help="a folder, or the path for a single file")
    listing = commands.add_parser("list", help="list files, newest first")
    listing.add_argument("search", nargs="?")
    listing.add_argument("--limit", type=int)
    for command in (put, listing):
        command.add_argument("--project", help="a project's name or id")
        command.add_argument("--conversation", help="a conversation's id")
        command.add_argument("--json", action="store_true", help="print each file's metadata, a line each")
    for command, run in ((put, put_files), (get, get_files), (listing, list_files)):
        command.add_argument("--url", help="Vitrine's address, in place of VITRINE_URL")
        command.set_defaults(run=run)
    return parser


def put_files(client: Client, options: argparse.Namespace) -> None:
    if options.name and len(options.files) > 1:
        raise VitrineError("invalid_request", "--name is for a single file.")
    if missing := [str(file) for file in options.files if not file.is_file()]:
        raise VitrineError("invalid_request", f"Nothing was sent, because these are not files: {', '.join(missing)}")
    project_id = find_project(client, options.project)
    for file in options.files:
        artifact = client.upload(
            file,
            name=options.name,
            project_id=project_id,
            conversation_id=options.conversation,
            progress=meter(file.name),
        )
        if options.pin:
            artifact = client.pin(artifact["id"])
        print(json.dumps(artifact) if options.json else artifact["id"], flush=True)


def get_files(client: Client, options: argparse.Namespace) -> None:
    output = f"{options.output}/" if len(options.ids) > 1 else options.output
    for artifact_id in options.ids:
        print(client.download(artifact_id, output, progress=meter(artifact_id)), flush=True)


def list_files(client: Client, options: argparse.Namespace) -> None:
    project_id = find_project(client, options.project)
    found = client.list(
        options.search, project_id=project_id, conversation_id=options.conversation, limit=options.limit
    )
    for artifact in found:
        print(json.dumps(artifact) if options.json else as_line(artifact))


def as_line(artifact: Artifact) -> str:
    name = re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", artifact["fileName"])
    return f"{artifact['id']}\t{artifact['sizeBytes']}\t{artifact['createdAt']}\t{name}"


def find_project(client: Client, wanted: str | None) -> str | None:
    if wanted is None:
        return None
    projects = client.projects()
    found = [entry for entry in projects if wanted.strip().casefold() in (entry["id"], entry["name"].casefold())]
    if len(found) == 1:
        return found[0]["id"]
    choices = ", ".join(f"{entry['name']} ({entry['id']})" for entry in found or projects) or "none"
    problem = (
        f'Several projects are named "{wanted}". Give an id' if found else f'You have no project "{wanted}". Yours'
    )
    raise VitrineError("not_found", f"{problem}: {choices}")


def meter(label: str) -> Progress | None:
    """Only on a terminal, so that a job's log stays readable."""

    def show(done: int, total: int) -> None:
        line = f"{label}: {done / 1e6:.0f} of {total / 1e6:.0f} MB" if done < total else ""
        print(f"\r\x1b[K{line}", end="", file=sys.stderr, flush=True)

    return show if sys.stderr.isatty() else None


def main(arguments: Sequence[str] | None = None) -> int:
    options = make_parser().parse_args(arguments)
    try:
        with Client(options.url) as client:
            options.run(client, options)
    except BrokenPipeError:
        return 141
    except (VitrineError, OSError) as error:
        print(f"vitrine-files: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
