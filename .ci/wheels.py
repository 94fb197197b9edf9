"""Checks that pip can install every dependency with no compiler, on each platform that the README names.

It asks the index that pip is configured with, and installs nothing. The project's own environment markers are read as
each platform would. pip reads those of its dependencies as this machine would, so a package that one of them needs only
on another platform is not looked at.
"""

import json
import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.version import Version

PLATFORMS = {
    "Linux on x64": [f"manylinux_2_{minor}_x86_64" for minor in range(5, 36)] + ["manylinux2014_x86_64"],
    "Windows on x64": ["win_amd64"],
    "macOS on Apple silicon": ["macosx_14_0_arm64"],
    "macOS on Intel": ["macosx_14_0_x86_64"],
}
MARKERS = {
    "Linux on x64": {"sys_platform": "linux", "platform_machine": "x86_64"},
    "Windows on x64": {"sys_platform": "win32", "platform_machine": "AMD64"},
    "macOS on Apple silicon": {"sys_platform": "darwin", "platform_machine": "arm64"},
    "macOS on Intel": {"sys_platform": "darwin", "platform_machine": "x86_64"},
}
# It is published as source alone.
SOURCE_ONLY = {"owlready2"}


def requirements(platform: str) -> list[Requirement]:
    project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [
        Requirement(str(each).partition(";")[0])
        for each in map(Requirement, project["dependencies"])
        if each.name not in SOURCE_ONLY and (each.marker is None or each.marker.evaluate(MARKERS[platform]))
    ]


def pip(*arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([sys.executable, "-m", "pip", *arguments], capture_output=True, encoding="utf-8", check=False)


def wheels(platform: str, python: str) -> dict[str, str]:
    """The version of each package in the newest set of wheels that fit together."""
    tags = PLATFORMS[platform]
    with tempfile.TemporaryDirectory() as target:
        options = ["--dry-run", "--quiet", "--ignore-installed", "--only-binary=:all:", "--report=-"]
        where = [f"--target={target}", f"--python-version={python}", *(f"--platform={tag}" for tag in tags)]
        done = pip("install", *options, *where, *map(str, requirements(platform)))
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
    found = {platform: wheels(platform, python) for platform in PLATFORMS}
    for platform, versions in found.items():
        built = []
        for name, version in versions.items():
            newest = max((each[name] for each in found.values() if name in each), key=Version)
            allowed = all(newest in each.specifier for each in requirements(platform) if each.name == name.lower())
            if version != newest and allowed and has_source(name, newest, PLATFORMS[platform], python):
                built.append(f"{name} {newest} (its last wheel is {version})")
        print(f"{platform}: " + (f"pip would build {', '.join(built)}" if built else "every dependency has a wheel"))
        failed |= bool(built)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
