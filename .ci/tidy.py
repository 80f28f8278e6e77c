"""Runs clang-tidy on every tracked source file, skipping those that passed as they now are.

The files that the build compiles as one are checked as one, since most of the time goes on the
standard library's headers.
"""

import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

INCLUDE_FOLDERS = [Path("src"), Path("."), Path("tests")]
# Leaves out the build's own files, which do nothing but include sources.
OWN_FILES = json.dumps([{"name": ".cpp"}, {"name": ".h"}])
PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "ldb-tidy"


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def with_own_headers(path: Path, found: set[Path]) -> set[Path]:
    found.add(path)
    for name in re.findall(r'^#include "(.+)"', path.read_text(), re.MULTILINE):
        for header in ((folder / name).resolve() for folder in [*INCLUDE_FOLDERS, path.parent]):
            if header.is_file() and header not in found:
                with_own_headers(header, found)
    return found


def passes(source: Path, build: str, version: str) -> bool:
    digest = hashlib.sha256(version.encode())
    for path in sorted(with_own_headers(source, {Path(".clang-tidy")})):
        digest.update(path.read_bytes().replace(bytes(Path.cwd()), b""))
    record = PASSED / digest.hexdigest()
    if record.exists():
        return True
    # The compiler's warnings are g++'s business, and clang does not know all of its flags.
    # For a file that is checked alone it guesses the flags, and may miss the tests' folder.
    run = subprocess.run(["clang-tidy", "--quiet", "--extra-arg=-w", "-p", build,
                          f"--extra-arg=-I{Path('tests').resolve()}", f"--line-filter={OWN_FILES}",
                          source], capture_output=True, text=True)
    if run.returncode != 0:
        print(run.stdout or run.stderr, flush=True)
        return False
    record.touch()
    return True


def units_of(sources: set[Path], build: str) -> list[Path]:
    """What to give clang-tidy so that it sees every source, with the longest jobs first."""
    commands = json.loads(Path(build, "compile_commands.json").read_text())
    compiled = (Path(command["file"]) for command in commands)
    groups = {path: with_own_headers(path, set()) & sources
              for path in compiled if path.suffix == ".cxx"}
    # The check of the preprocessor's conditions looks at nothing but the file that it is given.
    grouped = {path for group in groups.values() for path in group if "#if" not in path.read_text()}
    return [*sorted(filter(groups.get, groups), key=lambda path: -len(groups[path])),
            *sorted(sources - grouped)]


def main(build: str, patterns: list[str]) -> int:
    PASSED.mkdir(parents=True, exist_ok=True)
    version = output_of("clang-tidy", "--version").splitlines()[0]
    sources = {Path(name).resolve() for name in output_of("git", "ls-files", *patterns).split()}
    units = units_of(sources, build)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda unit: passes(unit, build, version), units))
    print(f"clang-tidy: {sum(results)} of {len(results)} units are clean, for {len(sources)} files")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:] or ["*.cpp"]))
