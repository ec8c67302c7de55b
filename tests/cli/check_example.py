"""Fails unless a scene ends with one digest however it is run. Usage: check_example.py PROGRAM SCENE"""

import json
import subprocess
import sys

WAYS = ([], ["--simd", "scalar"], ["--threads", "3"], ["--rollback", "4"])


def main(program, scene):
    digests = set()
    for flags in WAYS:
        done = subprocess.run([program, "run", scene, "--json", "--steps", "300", *flags], stdout=subprocess.PIPE,
                              check=True)
        digest = json.loads(done.stdout)["digest"]
        print(digest, *flags)
        digests.add(digest)
    return int(len(digests) != 1)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
