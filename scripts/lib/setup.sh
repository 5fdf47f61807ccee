# shellcheck shell=bash
# shellcheck disable=SC2034  # the scripts that source this file use the lists
# What the scripts share: the Debian packages that they need, and how they install and build.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

# Enough to configure the default preset, and to build the command, the simulator and firmware.
development_packages=(
  cmake ninja-build g++ python3 libcli11-dev nlohmann-json3-dev libcsv-dev
  clang-19 lld-19 llvm-19 gcc-avr avr-libc libsimavr-dev libelf-dev
  catch2 libgmp-dev libssl-dev libbenchmark-dev
)
test_packages=(
  "${development_packages[@]}" python3-venv git make pkgconf openssl valgrind mspdebug msp430mcu
  libclang-rt-19-dev g++-multilib qemu-user libstdc++-12-dev-s390x-cross arduino-builder arduino-core-avr
)
lint_packages=("${development_packages[@]}" python3-venv git msp430mcu clang-format-19 clang-tidy-19 shellcheck)

# Prints the comment at the top of the running script, and exits.
usage() {
  sed -n '2,/^[^#]/s/^# \?//p' "$0" >&2
  exit 2
}

# install_packages PACKAGE...: installs those that are missing, or lists them and stops.
# Where there is no dpkg, TINYLIMB_SKIP_INSTALL=1 says that their equivalents are there.
install_packages() {
  [[ -z ${TINYLIMB_SKIP_INSTALL:-} ]] || return 0
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  ((EUID == 0)) || as_root=(sudo)
  [[ -t 0 || $EUID == 0 ]] || as_root+=(-n)
  if ! command -v apt-get >/dev/null || ! "${as_root[@]}" true 2>/dev/null; then
    echo "These Debian packages, or their equivalents, are needed: ${missing[*]}" >&2
    echo "Install them and run this again; on another system, with TINYLIMB_SKIP_INSTALL=1." >&2
    exit 1
  fi
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get -qq update >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "${missing[@]}" >&2
}

# configure PRESET [CMAKE-OPTION...]: into build/PRESET.
configure() {
  cmake -S "$root" --preset "$@" --log-level=WARNING >&2
}

# build PRESET [TARGET...]: CMAKE_BUILD_PARALLEL_LEVEL limits the jobs.
build() {
  [[ -f $root/build/$1/build.ninja ]] || configure "$1"
  local targets=("${@:2}")
  cmake --build "$root/build/$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "${targets[@]:-all}" >&2
}
