#!/usr/bin/env bash
# Checks the package on the current R and packages of conda-forge. It needs micromamba.
# The environment is kept in the folder given, and the library's path has a space on purpose.
# Usage: tools/check-current.sh [folder]
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
folder=${1:-${XDG_CACHE_HOME:-$HOME/.cache}/exchnet-current}
mkdir -p "$folder"
folder=$(cd "$folder" && pwd)

# Every package in DESCRIPTION that does not come with R, but for one that is taken from CRAN below.
packages=$(
  awk '/^[A-Z]/ { wanted = /^(Imports|LinkingTo|Suggests):/; next } wanted { print $1 }' \
    "$checkout/DESCRIPTION" | tr -d , | grep -vxE 'clubSandwich|grDevices|grid|methods|stats|tools|utils' |
    tr '[:upper:]' '[:lower:]' | sort -u | sed 's/^/r-/'
)
[ -d "$folder/env" ] && action=install || action=create
# shellcheck disable=SC2086
micromamba "$action" -y -q -p "$folder/env" --override-channels -c conda-forge \
  r-base pandoc qpdf $packages
micromamba update -y -q -p "$folder/env" --override-channels -c conda-forge --all

work="$folder/last check"
rm -rf "$work"
mkdir -p "$work/a library"
cd "$work"
# RcppParallel's own path reaches the compiler's flags.
cp -RL "$folder/env/lib/R/library/RcppParallel" "a library"
export R_LIBS="$work/a library" R_LIBS_USER=none R_MAKEVARS_USER=/dev/null NOT_CRAN=true
export _R_CHECK_CRAN_INCOMING_REMOTE_=false _R_CHECK_SYSTEM_CLOCK_=false
run() { micromamba run -p "$folder/env" "$@"; }

run Rscript -e 'cat(R.version.string, "\n")' \
  -e 'if ("@CRAN@" %in% getOption("repos")) chooseCRANmirror(ind = 1, local.only = TRUE)' \
  -e 'install.packages("clubSandwich", quiet = TRUE)'
run R CMD build "$checkout"
run R CMD check --as-cran --no-manual --no-vignettes exchnet_*.tar.gz
! grep -E '^Status: .*(ERROR|WARNING)' exchnet.Rcheck/00check.log
