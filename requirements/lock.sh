#!/usr/bin/env bash
# Remakes the locks from pyproject.toml, for every platform. Needs uv; add --upgrade to move on.
set -euo pipefail
cd "$(dirname "$0")/.."
lock() {
    uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --generate-hashes --no-annotate \
        --custom-compile-command requirements/lock.sh --group build "$@"
}
lock --group test --group lint --output-file requirements/dev.txt "$@"
lock --constraints requirements/dev.txt --output-file requirements/play.txt "$@"
lock --constraints requirements/dev.txt --group screenshots --output-file requirements/screenshots.txt "$@"
