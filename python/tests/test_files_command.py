import subprocess
import sys
from pathlib import Path

import pytest

from vitrine.files_command import main


def test_a_job_sends_its_result_to_a_project_by_name_and_gets_it_back(client, capsys):
    project = client.request("POST", "/api/projects", {"name": "Reactor 2"})
    Path("heat.exo").write_bytes(b"mesh")
    command = [Path(sys.executable).with_name("vitrine-files"), "put", "heat.exo", "--project", "reactor 2", "--pin"]
    artifact_id = subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()
    artifact = client.metadata(artifact_id)
    assert (artifact["projectId"], artifact["pinned"], artifact["kind"]) == (project["id"], True, "exodus")

    assert main(["get", artifact_id, "-o", "results/"]) == main(["list", "--project", project["id"]]) == 0
    path, line = capsys.readouterr().out.splitlines()
    assert (path, Path(path).read_bytes()) == ("results/heat.exo", b"mesh")
    assert line.split("\t") == [artifact_id, "4", artifact["createdAt"], "heat.exo"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["put", "a.txt", "missing.txt"], "Nothing was sent, because these are not files: missing.txt"),
        (["put", "a.txt", "--project", "Nowhere"], 'You have no project "Nowhere"'),
        (["put", "a.txt", "--project", ""], 'You have no project ""'),
        (["put", "a.txt", "--url", "localhost:3000"], "must begin with http://"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_sent(client, capsys, arguments, message):
    Path("a.txt").write_text("a")
    assert main(arguments) == 1
    assert message in capsys.readouterr().err
    assert client.list() == []
