# shellcheck shell=bash
# What the scripts beside this one install with. They source it from the top of the clone.

tools=$PWD/.ci/tools

fail() {
    echo "$0: $1" >&2
    exit 1
}

# from_debian PACKAGE...
from_debian() {
    if ! command -v apt-get >/dev/null; then
        echo "$0: there is no apt-get, so have these installed yourself: $*" >&2
        return
    fi
    [ "$(dpkg-query --show --showformat='${db:Status-Status}\n' "$@" 2>&1 | sort -u)" = installed ] && return
    local as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    { "${as_root[@]}" apt-get update -qq &&
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@"; } ||
        fail "could not install these Debian packages: $*"
}

# python_from_conda_forge VERSION FOLDER [OPTION...]
python_from_conda_forge() {
    command -v micromamba >/dev/null || fail "needs micromamba, to install Python $1 from conda-forge"
    rm -rf "$2"
    micromamba create --quiet --yes --override-channels --channel conda-forge --prefix "$2" "${@:3}" "python=$1" ||
        fail "could not install Python $1 from conda-forge"
}
