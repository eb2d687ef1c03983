#!/usr/bin/env bash
# Runs the tests under the address and undefined-behaviour sanitizers, on Linux with g++.
# Usage: tools/sanitize.sh [file name pattern]
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# A copy keeps the instrumented objects out of the checkout.
mkdir "$scratch/exchnet" "$scratch/library"
tar -C "$checkout" -c --exclude='*.o' --exclude='*.so' DESCRIPTION NAMESPACE R inst src tests |
  tar -C "$scratch/exchnet" -x
# The vptr check cannot see the types inside TBB, which is built without it.
cat >"$scratch/Makevars" <<MAKEVARS
CXX17 = ${SANITIZE_CXX:-g++} -fsanitize=address,undefined,float-cast-overflow -fno-sanitize=vptr
CXX17FLAGS = -O1 -g1 -fno-omit-frame-pointer -fno-sanitize-recover=all -UNDEBUG -D_GLIBCXX_ASSERTIONS
MAKEVARS
export R_LIBS="$scratch/library:$checkout/.rlib${R_LIBS:+:$R_LIBS}" NOT_CRAN=true
R_MAKEVARS_USER="$scratch/Makevars" MAKEFLAGS="${MAKEFLAGS:--j$(nproc)}" \
  R CMD INSTALL --no-test-load --no-docs --library="$scratch/library" "$scratch/exchnet"

# R itself is not instrumented, so the run-time goes in first. R frees little at exit.
LD_PRELOAD="$(g++ -print-file-name=libasan.so) $(g++ -print-file-name=libstdc++.so)" \
  ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 UBSAN_OPTIONS=print_stacktrace=1 \
  Rscript -e 'given <- commandArgs(TRUE)' \
  -e 'testthat::test_dir(given[1], filter = if (length(given) > 1) given[2], reporter = "summary",' \
  -e '  package = "exchnet", load_package = "installed")' "$scratch/exchnet/tests/testthat" "$@"
