#!/bin/sh
# Writes the 2D public headers that differ from the 3D ones in name only. With --check, fails if any is out of date.
set -eu
cd "$(dirname "$0")/../include/cairn"

for source in cairn3d.h 3d/*.h; do
    case $source in 3d/types.h | 3d/cell.h | 3d/shape.h | 3d/surface.h) continue ;; esac
    target=$(echo "$source" | sed 's/3d/2d/')
    text=$(sed -e 's/cn3_/cn2_/g; s/CN3_/CN2_/g; s/3D/2D/g; s|3d/|2d/|g' -e "1a\\
// Made from $source by tools/headers.sh; edit that file." "$source")
    if [ "${1:-}" != --check ]; then
        printf '%s\n' "$text" >"$target"
    elif ! printf '%s\n' "$text" | cmp -s - "$target"; then
        echo "include/cairn/$target is out of date: run tools/headers.sh" >&2
        exit 1
    fi
done
