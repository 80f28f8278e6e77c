"""Times a clean build of ldb from this tree, beside one from an earlier commit.

usage: python3 bench/build_time.py COMMIT
"""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1]


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_build(source: Path, folder: Path) -> float:
    before = processor_seconds()
    configure = ["-S", str(source), "-B", str(folder), "-DCMAKE_CXX_COMPILER_LAUNCHER="]
    build = ["--build", str(folder), "--target", "ldb", "--parallel", str(os.cpu_count())]
    for arguments in (configure, build):
        subprocess.run(["cmake", *arguments], check=True, stdout=subprocess.DEVNULL,
                       env=os.environ | {"CCACHE_DISABLE": "1"})
    return processor_seconds() - before


def main(commit: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        archive = subprocess.check_output(["git", "archive", "--prefix=then/", commit], cwd=SOURCE)
        subprocess.run(["tar", "-x"], input=archive, cwd=scratch, check=True)
        now = time_build(SOURCE, scratch / "build-now")
        then = time_build(scratch / "then", scratch / "build-then")
    print(f"{now:.0f} s of processor time; {commit} takes {then:.0f} s; {now / then:.0%}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
