"""Checks that pip can install every dependency with no compiler, on each platform that the README names.

It asks the index that pip is configured with, and installs nothing. pip reads environment markers as this machine
would, so a package that only another platform needs is not looked at.
"""

import json
import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from packaging.version import Version

PLATFORMS = {
    "Linux on x64": [f"manylinux_2_{minor}_x86_64" for minor in range(5, 36)] + ["manylinux2014_x86_64"],
    "Windows on x64": ["win_amd64"],
    "macOS on Apple silicon": ["macosx_14_0_arm64"],
    "macOS on Intel": ["macosx_14_0_x86_64"],
}
# It is published as source alone.
SOURCE_ONLY = {"owlready2"}


def requirements() -> list[str]:
    project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [each for each in project["dependencies"] if re.split(r"[^\w-]", each)[0] not in SOURCE_ONLY]


def pip(*arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([sys.executable, "-m", "pip", *arguments], capture_output=True, encoding="utf-8", check=False)


def wheels(tags: list[str], python: str) -> dict[str, str]:
    """The version of each package in the newest set of wheels that fit together."""
    with tempfile.TemporaryDirectory() as target:
        options = ["--dry-run", "--quiet", "--ignore-installed", "--only-binary=:all:", "--report=-"]
        where = [f"--target={target}", f"--python-version={python}", *(f"--platform={tag}" for tag in tags)]
        done = pip("install", *options, *where, *requirements())
    if done.returncode:
        raise SystemExit(f"No wheels fit {tags[-1]}:\n{done.stderr[-2000:]}")
    return {each["metadata"]["name"]: each["metadata"]["version"] for each in json.loads(done.stdout)["install"]}


def has_source(name: str, version: str, tags: list[str], python: str) -> bool:
    """Whether pip sees a version on a platform for which it has no wheel."""
    listed = pip("index", "versions", name, f"--python-version={python}", *(f"--platform={tag}" for tag in tags))
    available = re.search(r"Available versions: (.*)", listed.stdout)
    if available is None:
        raise SystemExit(f"pip lists no versions of {name}:\n{listed.stderr[-2000:]}")
    return version in available[1].split(", ")


def main() -> int:
    """Where a platform's last wheel is older than another's, pip would build the newer version's source."""
    python, failed = sys.argv[1] if sys.argv[1:] else "3.11", False
    found = {platform: wheels(tags, python) for platform, tags in PLATFORMS.items()}
    for platform, versions in found.items():
        built = []
        for name, version in versions.items():
            newest = max((each[name] for each in found.values() if name in each), key=Version)
            if version != newest and has_source(name, newest, PLATFORMS[platform], python):
                built.append(f"{name} {newest} (its last wheel is {version})")
        print(f"{platform}: " + (f"pip would build {', '.join(built)}" if built else "every dependency has a wheel"))
        failed |= bool(built)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
