"""The first process in the sandbox: it sets the limits, runs /main.py, and hands out what that left in outputs/.

The outputs leave as a ZIP on descriptor 3, so the server never opens a path that the code has made.
"""

import json
import os
import resource
import stat
import subprocess
import sys
import zipfile
from pathlib import Path

NOBODY = 65534
OUTPUT_DESCRIPTOR = 3


def restrict(limits: dict[str, int]) -> None:
    if os.getuid() == 0:
        os.setgroups([])
        os.setgid(NOBODY)
        os.setuid(NOBODY)
    for name, value in limits.items():
        resource.setrlimit(getattr(resource, name), (value, value))


def hand_out(folder: Path) -> None:
    left_out = []
    with open(OUTPUT_DESCRIPTOR, "wb") as pipe, zipfile.ZipFile(pipe, "w", strict_timestamps=False) as archive:
        for parent, folders, files in [] if folder.is_symlink() else sorted(os.walk(folder)):
            for path in sorted(Path(parent, name) for name in folders + files):
                name = str(path.relative_to(folder)).encode(errors="replace").decode()
                mode = path.lstat().st_mode
                if stat.S_ISREG(mode) and os.access(path, os.R_OK):
                    archive.write(path, name)
                elif not stat.S_ISDIR(mode):
                    left_out.append(name)
        archive.comment = json.dumps(left_out[:20])[:60_000].encode()


def main() -> int:
    restrict(json.loads(sys.argv[1]))
    exit_code = subprocess.run([sys.executable, "-u", "/main.py"], check=False).returncode
    hand_out(Path("/work/outputs"))
    return exit_code if exit_code >= 0 else 128 - exit_code


if __name__ == "__main__":
    sys.exit(main())
