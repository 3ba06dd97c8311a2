"""Random keys across every screen: nothing may crash, and every save must pass `check`.

Run by hand: python -m tests.bench.random_keys [--seed FIRST] [--sittings N] [--keys EACH].
A failure names its seed; `--seed N --sittings 1` plays it again. Exit status 1 means a failure.
"""

import argparse
import asyncio
import sys
import traceback
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.monkey import Monkey, every_page


async def sit(seed, keys):
    with TemporaryDirectory() as folder:
        monkey = Monkey(seed, Path(folder))
        (failure,) = await asyncio.gather(monkey.play(keys), return_exceptions=True)
    return monkey, failure


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--sittings", type=int, default=40)
    parser.add_argument("--keys", type=int, default=500)
    args = parser.parse_args()
    done, pages, failed = Counter(), Counter(), []
    for seed in range(args.seed, args.seed + args.sittings):
        monkey, failure = asyncio.run(sit(seed, args.keys))
        done += monkey.done
        pages += monkey.pages
        print(f"{monkey}: {'FAILED' if failure else 'ok'}, {len(monkey.pages)} pages", flush=True)
        if failure:
            failed.append(seed)
            traceback.print_exception(failure, limit=-8)
    kinds = every_page()
    missed = [kind for kind in kinds if not any(issubclass(seen, kind) for seen in pages)]
    print(", ".join(f"{count} {what}" for what, count in done.most_common()))
    print(f"Reached {len(kinds) - len(missed)} of {len(kinds)} kinds of page, bases included.")
    print("Frames:", ", ".join(f"{kind.__name__} {count}" for kind, count in pages.most_common()))
    print("Never reached:", ", ".join(sorted(kind.__name__ for kind in missed)) or "none")
    print("Failed seeds:", failed or "none")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
