"""Times a clean build of ldb from this tree, beside one from an earlier commit.

The two run at the same time on a core each, since a virtual machine's speed drifts.

usage: python3 bench/build_time.py COMMIT
"""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1]


def processor_seconds(*arguments: str) -> float:
    process = subprocess.Popen(["cmake", *arguments], stdout=subprocess.DEVNULL,
                               env=os.environ | {"CCACHE_DISABLE": "1"})
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise subprocess.CalledProcessError(status, process.args)
    return float(usage.ru_utime + usage.ru_stime)


def time_build(source: Path, folder: Path) -> float:
    return (processor_seconds("-S", str(source), "-B", str(folder),
                              "-DCMAKE_CXX_COMPILER_LAUNCHER=")
            + processor_seconds("--build", str(folder), "--target", "ldb", "--parallel", "1"))


def main(commit: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        archive = subprocess.check_output(["git", "archive", "--prefix=then/", commit], cwd=SOURCE)
        subprocess.run(["tar", "-x"], input=archive, cwd=scratch, check=True)
        with ThreadPoolExecutor() as pool:
            now, then = pool.map(time_build, (SOURCE, scratch / "then"),
                                 (scratch / "build-now", scratch / "build-then"))
    print(f"{now:.0f} s of processor time; {commit} takes {then:.0f} s; {now / then:.0%}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
