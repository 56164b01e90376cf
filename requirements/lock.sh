#!/usr/bin/env bash
# Remakes the locks from pyproject.toml, for every platform. Needs uv; add --upgrade to move on.
set -euo pipefail
cd "$(dirname "$0")/.."
lock() {
    uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --generate-hashes --no-annotate \
        --custom-compile-command requirements/lock.sh "$@"
}
lock --group test --group lint --output-file requirements/dev.txt "$@"
lock --constraints requirements/dev.txt --output-file requirements/play.txt "$@"
lock --constraints requirements/dev.txt --group screenshots --output-file requirements/screenshots.txt "$@"

# The game's own dependencies at their floors. The rest, which have none, stay as they are in dev.txt.
floors=$(uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --resolution lowest-direct --no-deps)
cp requirements/dev.txt requirements/lowest.txt
lock --constraints - --group test --output-file requirements/lowest.txt <<<"$floors"
