# shellcheck shell=bash
# shellcheck disable=SC2034  # the scripts that source this file use the lists
# What the scripts share: the Debian packages that they need, and how they install and build.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

# Enough to configure the default preset, and to build the command, the simulator and firmware.
development_packages=(
  cmake ninja-build g++ python3 libcli11-dev nlohmann-json3-dev libcsv-dev libutf8proc-dev
  clang-19 lld-19 llvm-19 gcc-avr avr-libc libsimavr-dev libelf-dev
  gcc-arm-none-eabi libnewlib-arm-none-eabi libunicorn-dev
  catch2 libgmp-dev openssl libssl-dev libbenchmark-dev libboost-dev
)
test_packages=(
  "${development_packages[@]}" python3-venv git make pkgconf time valgrind mspdebug msp430mcu
  libclang-rt-19-dev g++-12-multilib qemu-user libstdc++-12-dev-s390x-cross arduino-builder arduino-core-avr
  gcc-xtensa-lx106 gcc-riscv64-unknown-elf libc++-19-dev libc++abi-19-dev
)
lint_packages=("${development_packages[@]}" python3-venv git msp430mcu clang-format-19 clang-tidy-22 shellcheck)

# Prints the comment at the top of the running script, and exits.
usage() {
  sed -n '2,/^[^#]/s/^# \?//p' "$0" >&2
  exit 2
}

# install_packages PACKAGE...: installs those that are missing, or lists them and stops. It removes none.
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
  quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq install --no-remove --no-install-recommends "${missing[@]}"
}

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) && return
  echo "$output" >&2
  return 1
}

# configure PRESET [CMAKE-OPTION...]: into build/PRESET.
configure() {
  quietly cmake -S "$root" --preset "$@"
}

# build PRESET [TARGET...]: see scripts/lib/build.
build() {
  [[ -f $root/build/$1/build.ninja ]] || configure "$1"
  "$root/scripts/lib/build" "$root/build/$1" "${@:2}"
}
