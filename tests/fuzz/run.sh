#!/bin/sh
# Builds the loader's fuzzer with clang, and runs it for both dimensions: run.sh FOLDER [SECONDS_EACH [OPTION...]]
# The corpus and any findings stay in FOLDER. `FOLDER/loader_3d FILE` tries one finding again.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
folder=$1
seconds=${2:-300}
shift $(($# < 2 ? 1 : 2))

cmake -S "$root/tests/fuzz" -B "$folder" -DCMAKE_C_COMPILER="${CC:-clang}" >/dev/null
cmake --build "$folder" --parallel 2
cd "$folder"
for dimension in 2d 3d; do
    mkdir -p "corpus_$dimension"
    CAIRN_SEED_FOLDER="corpus_$dimension" "./loader_$dimension" "corpus_$dimension" -max_total_time="$seconds" \
        -max_len=16384 -timeout=20 -artifact_prefix="${dimension}_" -print_final_stats=1 "$@"
done
