# shellcheck shell=bash
# Sourced by the other scripts: installs packages, unpacks ns-3 and builds it, all outside the
# checkout. Each step is either done or repeated from its start, so an interruption does no harm.

set -euo pipefail

NS3_VERSION=3.43
NS3_SHA256=b8873410948be3ae468ff97e7dfca3d6d8248a2c831e9f24d015483009bafb8d
NS3_DEBIAN_SUITE=trixie

checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/ns3-rdma
profile=${RDMA_PROFILE:-release}
[[ -z ${NS3_DIR:-} ]] || NS3_DIR=$(realpath -m "$NS3_DIR")
tree=$cache/$(sha256sum <<<"$checkout ${NS3_DIR:-}" | cut -c1-12)-$profile
export CCACHE_DIR=${CCACHE_DIR:-$cache/ccache}

say() { echo "rdma: $*" >&2; }

die() {
    say "$@"
    exit 1
}

refuse() {
    say "$@"
    exit 2
}

# offer_help USAGE ARGUMENT...: ends the script with its usage if the first argument asks for that.
offer_help() {
    [[ ${2:-} == -h || ${2:-} == --help ]] || return 0
    echo "$1"
    exit
}

# require_name NOUN NAME KNOWN: refuses a name that is not a line of KNOWN, and suggests the nearest.
require_name() {
    ! grep -qxF -- "$2" <<<"$3" || return 0
    local nearest
    nearest=$(python3 -c 'import difflib, sys
print(*difflib.get_close_matches(sys.argv[1], sys.argv[2].split(), 1))' "$2" "$3" 2>/dev/null) || true
    refuse "there is no $1 '$2'${nearest:+; did you mean $nearest?}"$'\n'"Choose from: ${3//$'\n'/ }"
}

# Other systems are left to their owner: CMake names what it cannot find.
install_packages() {
    command -v dpkg-query >/dev/null || return 0
    local installed package missing=() sudo=()
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
    for package; do
        grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || sudo=(sudo)
    say "installing ${missing[*]}"
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive sh -ec '
        dpkg --configure -a
        apt-get -qq update || true
        apt-get -qq install -y --no-install-recommends "$@"' sh "${missing[@]}" >&2 </dev/null
}

# Debian's versions of Boost conflict with each other, and any of them will do.
install_boost() { [[ -e /usr/include/boost/version.hpp ]] || install_packages libboost-dev; }

# Through a source list and a state folder of its own, which leaves the system's untouched.
download_from_debian() {
    local mirror
    # shellcheck disable=SC2016 # apt expands these
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE) $(COMPONENT)' |
        awk -v suite="$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)" \
            '$2 == suite && $3 == "main" && !found++ { print $1 }')
    [[ -n $mirror ]] || return 1
    mkdir -p lists/partial
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $NS3_DEBIAN_SUITE main" >source.list
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/source.list" -o Dir::Etc::SourceParts=/dev/null
        -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD" -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update && "${apt[@]}" source --download-only ns3 &&
        mv "ns3_$NS3_VERSION.orig.tar.bz2" ns3.tar.bz2
}

download_ns3() (
    say "downloading ns-$NS3_VERSION"
    rm -rf "$tree.download"
    mkdir "$tree.download"
    cd "$tree.download"
    download_from_debian >&2 ||
        curl -fL -o ns3.tar.bz2 "https://www.nsnam.org/releases/ns-allinone-$NS3_VERSION.tar.bz2" ||
        die "could not download ns-$NS3_VERSION; set NS3_DIR to an ns-3 source tree"
    sha256sum --check --quiet <<<"$NS3_SHA256  ns3.tar.bz2" >&2 ||
        die "the ns-$NS3_VERSION archive has the wrong checksum"
    mv ns3.tar.bz2 "$1"
    rm -rf "$tree.download"
)

prepare_tree() {
    [[ ! -d $tree ]] || return 0
    local archive=$cache/ns-$NS3_VERSION.tar.bz2 entry
    rm -rf "$tree.new"
    mkdir -p "$tree.new/contrib"
    if [[ -n ${NS3_DIR:-} ]]; then
        [[ -f $NS3_DIR/build-support/macros-and-definitions.cmake ]] ||
            die "NS3_DIR=$NS3_DIR is not an ns-3 source tree that builds with CMake"
        # Links to the sources, so that the tree's own configuration and build stay as they are.
        for entry in CMakeLists.txt VERSION LICENSE README.md build-support doc examples src utils; do
            ln -s "$NS3_DIR/$entry" "$tree.new/"
        done
        mkdir "$tree.new/scratch"
        touch "$tree.new/scratch/CMakeLists.txt"
    else
        [[ -f $archive ]] || download_ns3 "$archive"
        say "unpacking ns-$NS3_VERSION into $tree"
        tar -xf "$archive" -C "$tree.new" --strip-components=2 --no-same-owner \
            "ns-allinone-$NS3_VERSION/ns-$NS3_VERSION"
    fi
    ln -s "$checkout" "$tree.new/contrib/rdma"
    mv "$tree.new" "$tree"
}

configure() {
    local options=(
        -G Ninja -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DNS3_WARNINGS_AS_ERRORS=ON -DNS3_TESTS=ON
        "-DNS3_ENABLED_MODULES=rdma;applications;flow-monitor" -DNS3_FILTER_MODULE_EXAMPLES_AND_TESTS=rdma
        -DNS3_GTK3=OFF -DNS3_GSL=OFF -DNS3_SQLITE=OFF -DNS3_EIGEN=OFF
    )
    case $profile in
    release) options+=(-DCMAKE_BUILD_TYPE=release) ;;
    default | debug) options+=("-DCMAKE_BUILD_TYPE=$profile" -DNS3_ASSERT=ON -DNS3_LOG=ON) ;;
    sanitize)
        # With sanitizers, GCC warns falsely about std::regex in ns-3 itself.
        options+=(-DCMAKE_BUILD_TYPE=release "-DCMAKE_CXX_FLAGS_RELEASE=-O1 -Wno-maybe-uninitialized"
            -DNS3_ASSERT=ON -DNS3_SANITIZE=ON)
        ;;
    thread)
        options+=(-DCMAKE_BUILD_TYPE=release "-DCMAKE_CXX_FLAGS_RELEASE=-O1 -fsanitize=thread -Wno-maybe-uninitialized")
        ;;
    *) die "RDMA_PROFILE must be release, default, debug, sanitize or thread, not '$profile'" ;;
    esac
    [[ ! -e $tree/with-tests ]] || options+=(-DNS3_RDMA_GTEST=ON)
    # Open MPI itself is not built for the sanitizers.
    if [[ $profile != sanitize && $profile != thread ]] && command -v mpicxx >/dev/null; then
        options+=(-DNS3_MPI=ON)
    fi
    # Named, so that installing it after the first build configures again.
    local torch
    torch=$(compgen -G '/usr/lib/*/cmake/Torch') && options+=("-DTorch_DIR=$torch")
    [[ "${options[*]}" != "$(cat "$tree/configured" 2>/dev/null)" ]] || return 0
    say "configuring ns-3 ($profile)"
    cmake -S "$tree" -B "$tree/cmake-cache" "${options[@]}" >"$tree/configure.log" 2>&1 ||
        die "configuring failed:"$'\n'"$(tail -n 30 "$tree/configure.log")"
    echo "${options[*]}" >"$tree/configured"
}

# build [--with-tests] TARGET...
build() {
    mkdir -p "$cache"
    exec 9>"$tree.lock"
    flock 9
    install_packages g++ cmake ninja-build ccache bzip2 curl ca-certificates python3 nlohmann-json3-dev
    install_boost
    command -v mpicxx >/dev/null || install_packages libopenmpi-dev openmpi-bin
    prepare_tree
    # It is large, so it waits for the first program that learns.
    if [[ $1 == --with-tests ]] || grep -q "^set(rdma_learning_programs.* $1[ )]" "$checkout/sources.cmake"; then
        install_packages libtorch-dev
    fi
    if [[ $1 == --with-tests ]]; then
        shift
        install_packages libgtest-dev libgmock-dev librapidcheck-dev tshark python3-scapy python3-networkx \
            python3-matplotlib python3-pandas python3-torch time git
        touch "$tree/with-tests"
    fi
    configure
    ninja -C "$tree/cmake-cache" -j "$(nproc)" "$@" 9>&- |
        sed -u -E -e '/^ninja: (Entering|no work)|Re-checking globbed|^-- /d' \
            -e '/^Build profile/,/^\[|Error/{/^\[|Error/!d}' >&2
    exec 9>&-
}

# The executable of a program that has been built.
executable() {
    compgen -G "$tree/build/$1/ns*-$2" || compgen -G "$tree/build/$1/ns*-$2-$profile"
}
