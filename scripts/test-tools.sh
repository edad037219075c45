#!/usr/bin/env bash
# Installs the programs that the tests need: Debian's packages as root, else conda-forge's into .tools/conda.
# It names what it could not install; those tests are skipped, or fail under CI.
set -uo pipefail
cd "$(dirname "$0")/.."
shopt -s nullglob
PATH="$PATH:/usr/sbin:$PWD/.tools/conda/bin"

has_program() { for name in "$@"; do command -v "$name" >/dev/null && return; done; false; }
has_font() { [ -n "$(find /usr/share/fonts /usr/local/share/fonts -name "$1" -print -quit 2>/dev/null)" ]; }

# need TESTS DEBIAN_PACKAGE CONDA_PACKAGE CHECK...
need() {
  "${@:4}" && return
  skipped+=("$1") missing+=("${2:-$3}")
  [ -z "$2" ] || debian+=("$2")
  [ -z "$3" ] || conda+=("$3")
}

survey() {
  skipped=() missing=() debian=() conda=()
  postgres=(/usr/lib/postgresql/*/bin)
  PATH="$PATH:${postgres[0]:-/nonexistent}"
  need "the PostgreSQL tests" postgresql postgresql has_program initdb
  need "the MariaDB tests" mariadb-server "" has_program mariadb-install-db
  [ -z "${TEST_ALL:-}" ] || need "the Trino tests" "" trino-server has_program trino-server
  need "the Redis tests" redis-server redis-server has_program redis-server
  need "the tests that read PDFs back" poppler-utils poppler has_program pdftotext
  need "the browser tests" chromium "" has_program chromium chromium-browser google-chrome
  need "the browser tests' accessibility checks" npm nodejs has_program npm
  need "the PDF tests in Chinese" fonts-droid-fallback "" has_font 'DroidSansFallback*'
  need "the PDF tests in Arabic" fonts-dejavu-core "" has_font 'DejaVuSans.ttf'
}

survey
if [ ${#debian[@]} -gt 0 ] && [ "$(id -u)" = 0 ] && has_program apt-get; then
  apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${debian[@]}" >/dev/null
  survey
fi
if [ ${#conda[@]} -gt 0 ] && manager=$(command -v micromamba || command -v mamba || command -v conda); then
  [ -d .tools/conda ] && verb=install || verb=create
  "$manager" "$verb" -y -q -p "$PWD/.tools/conda" --override-channels -c conda-forge "${conda[@]}"
  survey
fi
if has_program npm; then
  make --no-print-directory -s node_modules || skipped+=("the browser tests' accessibility checks") missing+=("axe-core, from npm")
fi

for i in "${!skipped[@]}"; do
  echo "Skipping ${skipped[$i]}: ${missing[$i]} is not installed." >&2
done
