"""Runs clang-tidy on every tracked source file, skipping those that passed as they now are."""

import hashlib
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

INCLUDE_FOLDERS = [Path("src"), Path("."), Path("tests")]
PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "ldb-tidy"


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def with_own_headers(path: Path, found: set[Path]) -> set[Path]:
    found.add(path)
    for name in re.findall(r'^#include "(.+)"', path.read_text(), re.MULTILINE):
        for header in (folder / name for folder in [*INCLUDE_FOLDERS, path.parent]):
            if header.is_file() and header not in found:
                with_own_headers(header, found)
    return found


def passes(source: Path, build: str, version: str) -> bool:
    digest = hashlib.sha256(version.encode())
    for path in sorted(with_own_headers(source, {Path(".clang-tidy")})):
        digest.update(path.read_bytes())
    record = PASSED / digest.hexdigest()
    if record.exists():
        return True
    # The compiler's warnings are g++'s business, and clang does not know all of its flags.
    run = subprocess.run(["clang-tidy", "--quiet", "--extra-arg=-w", "-p", build, source],
                         capture_output=True, text=True)
    if run.returncode != 0:
        print(run.stdout or run.stderr, flush=True)
        return False
    record.touch()
    return True


def main(build: str, patterns: list[str]) -> int:
    PASSED.mkdir(parents=True, exist_ok=True)
    version = output_of("clang-tidy", "--version").splitlines()[0]
    sources = [Path(name) for name in output_of("git", "ls-files", *patterns).split()]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda source: passes(source, build, version), sources))
    print(f"clang-tidy: {sum(results)} of {len(results)} files are clean")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:] or ["*.cpp"]))
