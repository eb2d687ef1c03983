// Which dyads of a network were observed.
#pragma once

#include <cstdint>
#include <vector>

#include "core/network/sparse.h"

namespace exchnet {

enum class MaskForm { complete, missing, observed, bits, nodes };

// A view. The diagonal of a one-mode network holds no dyad: it is neither observed nor missing.
// An undirected dyad is held, and counted, once in each triangle.
struct Mask {
  MaskForm form = MaskForm::complete;
  Index rows = 0;
  Index columns = 0;
  bool one_mode = false;
  SparseView listed;                     // forms missing and observed
  const std::uint8_t* bits = nullptr;    // form bits: 1 is observed, each column in whole bytes
  const int* sampled_rows = nullptr;     // form nodes: a dyad is observed if its row is sampled
  const int* sampled_columns = nullptr;  // or its column is

  Offset bytes_per_column() const { return (Offset{rows} + 7) / 8; }
  bool is_dyad(Index row, Index column) const { return !one_mode || row != column; }

  bool observed(Index row, Index column) const {
    if (!is_dyad(row, column)) return false;
    switch (form) {
      case MaskForm::complete:
        return true;
      case MaskForm::missing:
        return listed.find(row, column) < 0;
      case MaskForm::observed:
        return listed.find(row, column) >= 0;
      case MaskForm::bits:
        return ((bits[column * bytes_per_column() + row / 8] >> (row % 8)) & 1) != 0;
      case MaskForm::nodes:
        return sampled_rows[row] != 0 || sampled_columns[column] != 0;
    }
    return false;
  }

  Offset dyad_count() const { return Offset{rows} * columns - (one_mode ? rows : 0); }
  Offset observed_count() const;
  Offset missing_count() const { return dyad_count() - observed_count(); }

  // Calls visit(row), in order, for the dyads of a column that are observed (or that are not).
  template <typename Visit>
  void for_each_in_column(Index column, bool want_observed, const Visit& visit) const {
    if (form == MaskForm::complete && !want_observed) return;
    if (form != MaskForm::missing && form != MaskForm::observed) {
      for (Index row = 0; row < rows; ++row) {
        if (is_dyad(row, column) && observed(row, column) == want_observed) visit(row);
      }
      return;
    }
    const Index* next = listed.index + listed.start[column];
    const Index* end = listed.index + listed.start[column + 1];
    if ((form == MaskForm::observed) == want_observed) {
      for (; next != end; ++next) visit(*next);
      return;
    }
    for (Index row = 0; row < rows; ++row) {
      if (next != end && *next == row) {
        ++next;
      } else if (is_dyad(row, column)) {
        visit(row);
      }
    }
  }
};

// Owns a mask of any form but nodes.
struct OwnedMask {
  MaskForm form = MaskForm::complete;
  SparseMatrix listed;
  std::vector<std::uint8_t> bits;

  // `shape` gives the size, and whether there is a diagonal to leave out.
  Mask view(const Mask& shape) const {
    return {form, shape.rows, shape.columns, shape.one_mode, listed.view(), bits.data()};
  }
};

// The pattern of the dyads that are observed (or that are not).
SparseMatrix list_dyads(const Mask& mask, bool observed);

// A bit set of the dyads for which keep(row, column) holds, among those that `mask` observes.
template <typename Keep>
OwnedMask bits_where(const Mask& mask, const Keep& keep) {
  constexpr Offset kMostDyads = 4'000'000'000;
  if (mask.dyad_count() > kMostDyads) {
    throw LimitError(
        "This pattern of unobserved dyads needs a bit for each dyad, and the limit is 4 billion "
        "dyads. List the observed pairs and use `unlisted = NA`.");
  }
  OwnedMask result;
  result.form = MaskForm::bits;
  result.bits.assign(mask.bytes_per_column() * mask.columns, 0);
  for (Index column = 0; column < mask.columns; ++column) {
    std::uint8_t* bytes = result.bits.data() + column * mask.bytes_per_column();
    mask.for_each_in_column(column, true, [&](Index row) {
      bytes[row / 8] |= static_cast<unsigned>(keep(row, column)) << (row % 8);
    });
  }
  return result;
}

// The same dyads in whichever of the complete, missing, observed and bits forms is smallest.
OwnedMask smallest_form(const Mask& mask);

// Not for the nodes form, whose transpose is the same flags the other way round.
OwnedMask transpose(const Mask& mask);

// The dyads that both masks observe, in the smallest form.
OwnedMask intersect(const Mask& first, const Mask& second);

}  // namespace exchnet
