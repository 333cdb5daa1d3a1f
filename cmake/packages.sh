# shellcheck shell=bash disable=SC2034
# The Debian packages that ./run and .ci/run need, and how they are installed.

BUILD_PACKAGES=(ninja-build pkgconf clang-22 lld-22 libclang-rt-22-dev llvm-22-dev
  libmlir-22-dev mlir-22-tools libz3-dev libsqlite3-dev libglib2.0-dev libjansson-dev
  zlib1g-dev libxml2-dev)
TEST_PACKAGES=(llvm-22-tools python3 libcmocka-dev libmpfr-dev sqlite3 chromium mlir-19-tools)
LINT_PACKAGES=(clang-format-22 clang-tidy-22 shellcheck mypy git dpkg-dev file)

uses_own_mlir() {
  [ -n "${MLIR_DIR:-}" ] || [ -d "${CONDA_PREFIX:-/nonexistent}/lib/cmake/mlir" ]
}

# Installs those of the named packages that are missing. It never removes one.
install_missing() {
  if ! command -v dpkg-query >/dev/null; then
    echo "run: error: this is not Debian, so set MLIR_DIR or use environment.yml;" \
      "docs/installing.md tells how" >&2
    return 1
  fi
  local installed package missing=() as_root=()
  installed=$(dpkg-query -W -f '${Package} ${db:Status-Status}\n' "$@" 2>/dev/null) || true
  for package in "$@"; do
    [[ $'\n'$installed == *$'\n'"$package installed"* ]] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "run: installing the missing packages: ${missing[*]}" >&2
  [ "$EUID" -eq 0 ] || as_root=(sudo)
  if [ "$EUID" -eq 0 ] || command -v sudo >/dev/null; then
    # One unreachable source is no reason to give up, and standard input is the program's.
    "${as_root[@]}" apt-get update -qq >&2 </dev/null || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-remove \
      --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}" >&2 </dev/null && return 0
  fi
  echo "run: error: cannot install them. As root, run: apt-get install ${missing[*]}" >&2
  echo "Without root, or beside another version of MLIR, see docs/installing.md." >&2
  return 1
}
