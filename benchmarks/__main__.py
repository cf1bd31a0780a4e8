"""Run every benchmark in turn. Each also runs alone, with options of its own: python -m benchmarks.NAME --help"""

import argparse
import subprocess
import sys


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--data", help="the folder of outside data sets; without it, what needs them is left out")
    parser.add_argument("--gym-python", default=sys.executable, help="a Python that has reasoning-gym")
    parser.add_argument("--earlier", help="the `itemforge` program of an earlier version, to compare with")
    args = parser.parse_args()
    data = ["--data", args.data] if args.data else []
    earlier = ["--earlier", args.earlier] if args.earlier else []
    runs = {"speed": ["--gym-python", args.gym_python, *earlier], "scale": [], "scoring": data, "prose": data}
    runs |= {"intervals": [], "shifts": [], "report": [], "analysis": []}
    runs |= {"review": [], "review_page": [], "expansion": []} | (
        {"near_duplicates": data, "formats": data} if data else {}
    )
    runs["typed"] = earlier
    failed = []
    for name, options in runs.items():
        print(f"\n== {name}", flush=True)
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *options]).returncode:
            failed.append(name)
    if failed:
        raise SystemExit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
