#include "core/network/mask.h"

#include <algorithm>
#include <bitset>
#include <iterator>

namespace exchnet {
namespace {

Offset count_bits(const Mask& mask) {
  Offset count = 0;
  const Offset bytes = mask.bytes_per_column() * mask.columns;
  for (Offset k = 0; k < bytes; ++k) count += std::bitset<8>(mask.bits[k]).count();
  return count;
}

Offset count_unsampled_dyads(const Mask& mask) {
  Offset count = std::count(mask.sampled_rows, mask.sampled_rows + mask.rows, 0) *
                 std::count(mask.sampled_columns, mask.sampled_columns + mask.columns, 0);
  for (Index node = 0; mask.one_mode && node < mask.rows; ++node) {
    count -= mask.sampled_rows[node] == 0 && mask.sampled_columns[node] == 0 ? 1 : 0;
  }
  return count;
}

OwnedMask filter_observed_list(const Mask& list, const Mask& other) {
  OwnedMask kept{MaskForm::observed, SparseMatrix(list.rows, list.columns), {}};
  for (Index column = 0; column < list.columns; ++column) {
    list.for_each_in_column(column, true, [&](Index row) {
      if (other.observed(row, column)) kept.listed.add(row);
    });
    kept.listed.close_column();
  }
  return kept;
}

OwnedMask join_missing_lists(const SparseView& first, const SparseView& second) {
  OwnedMask joined{MaskForm::missing, SparseMatrix(first.rows, first.columns), {}};
  for (Index column = 0; column < first.columns; ++column) {
    std::set_union(first.index + first.start[column], first.index + first.start[column + 1],
                   second.index + second.start[column], second.index + second.start[column + 1],
                   std::back_inserter(joined.listed.index));
    joined.listed.close_column();
  }
  return joined;
}

}  // namespace

Offset Mask::observed_count() const {
  switch (form) {
    case MaskForm::complete:
      return dyad_count();
    case MaskForm::missing:
      return dyad_count() - listed.size();
    case MaskForm::observed:
      return listed.size();
    case MaskForm::bits:
      return count_bits(*this);
    case MaskForm::nodes:
      return dyad_count() - count_unsampled_dyads(*this);
  }
  return 0;
}

SparseMatrix list_dyads(const Mask& mask, bool observed) {
  const Offset count = observed ? mask.observed_count() : mask.missing_count();
  check_entry_count(count);
  SparseMatrix pattern(mask.rows, mask.columns);
  pattern.index.reserve(count);
  for (Index column = 0; column < mask.columns; ++column) {
    mask.for_each_in_column(column, observed, [&](Index row) { pattern.add(row); });
    pattern.close_column();
  }
  return pattern;
}

OwnedMask smallest_form(const Mask& mask) {
  const Offset observed = mask.observed_count();
  const Offset missing = mask.dyad_count() - observed;
  if (missing == 0) return {};
  const auto list_bytes = static_cast<Offset>(sizeof(Index)) * std::min(observed, missing);
  if (list_bytes > mask.bytes_per_column() * mask.columns) {
    return bits_where(mask, [](Index /*row*/, Index /*column*/) { return true; });
  }
  const bool list_observed = observed < missing;
  return {
      list_observed ? MaskForm::observed : MaskForm::missing, list_dyads(mask, list_observed), {}};
}

OwnedMask transpose(const Mask& mask) {
  if (mask.form == MaskForm::complete) return {};
  if (mask.form != MaskForm::bits) return {mask.form, transpose(mask.listed), {}};
  return bits_where({MaskForm::complete, mask.columns, mask.rows, mask.one_mode, {}},
                    [&](Index across, Index down) { return mask.observed(down, across); });
}

OwnedMask intersect(const Mask& first, const Mask& second) {
  if (first.form == MaskForm::complete) return smallest_form(second);
  if (second.form == MaskForm::complete) return smallest_form(first);
  OwnedMask both;
  if (first.form == MaskForm::observed) {
    both = filter_observed_list(first, second);
  } else if (second.form == MaskForm::observed) {
    both = filter_observed_list(second, first);
  } else if (first.form == MaskForm::missing && second.form == MaskForm::missing) {
    both = join_missing_lists(first.listed, second.listed);
  } else {
    both = bits_where(first, [&](Index row, Index column) { return second.observed(row, column); });
  }
  return smallest_form(both.view(first));
}

}  // namespace exchnet
