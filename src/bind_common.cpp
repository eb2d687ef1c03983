#include "bind_common.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace exchnet::bind {
namespace {

constexpr std::array<const char*, 3> kTypeNames{"bipartite", "directed", "undirected"};
constexpr std::array<const char*, 5> kFormNames{"complete", "missing", "observed", "bits", "nodes"};

void require(bool holds, const char* part) {
  if (!holds) {
    throw InputError(std::string("The network is damaged in its part `") + part +
                     "`. Build it again with as_network(), instead of editing it.");
  }
}

SEXP element(SEXP list, const char* name) {
  require(TYPEOF(list) == VECSXP, name);
  SEXP names = Rf_getAttrib(list, R_NamesSymbol);
  for (R_xlen_t k = 0; k < Rf_xlength(names); ++k) {
    if (std::strcmp(CHAR(STRING_ELT(names, k)), name) == 0) return VECTOR_ELT(list, k);
  }
  return R_NilValue;
}

// A negative `length` accepts any.
SEXP vector_element(SEXP list, const char* name, int type, Offset length) {
  SEXP vector = element(list, name);
  require(TYPEOF(vector) == type && (length < 0 || Rf_xlength(vector) == length), name);
  return vector;
}

template <typename Choice, std::size_t Count>
Choice read_choice(SEXP list, const char* name, const std::array<const char*, Count>& choices) {
  const std::string given = CHAR(STRING_ELT(vector_element(list, name, STRSXP, 1), 0));
  const auto found = std::find(choices.begin(), choices.end(), given);
  require(found != choices.end(), name);
  return static_cast<Choice>(found - choices.begin());
}

SparseView read_pattern(SEXP list, const Mask& shape) {
  SEXP index = vector_element(list, "index", INTSXP, -1);
  const SparseView pattern{
      shape.rows, shape.columns,
      INTEGER_RO(vector_element(list, "start", INTSXP, Offset{shape.columns} + 1)),
      INTEGER_RO(index)};
  require(is_well_formed(pattern, Rf_xlength(index)), "index");
  return pattern;
}

Values read_values(SEXP stored, const Mask& shape) {
  Values values;
  if (TYPEOF(stored) == VECSXP) {
    values.sparse = read_pattern(stored, shape);
    values.sparse.value = REAL_RO(vector_element(stored, "value", REALSXP, values.sparse.size()));
    return values;
  }
  require((TYPEOF(stored) == REALSXP || TYPEOF(stored) == INTSXP) && Rf_isMatrix(stored) &&
              Rf_nrows(stored) == shape.rows && Rf_ncols(stored) == shape.columns,
          "values");
  if (TYPEOF(stored) == REALSXP) {
    values.real = REAL_RO(stored);
  } else {
    values.integer = INTEGER_RO(stored);
  }
  return values;
}

Effort read_effort(SEXP effort, const Mask& shape) {
  if (Rf_isNull(effort)) return {};
  const auto part = [&](const char* name, Offset length) -> const double* {
    if (Rf_isNull(element(effort, name))) return nullptr;
    return REAL_RO(vector_element(effort, name, REALSXP, length));
  };
  return {part("rows", shape.rows), part("columns", shape.columns),
          part("dyads", Offset{shape.rows} * shape.columns)};
}

// Bits past the last row, or on a one-mode diagonal, would be counted as observed dyads.
bool has_stray_bits(const Mask& mask) {
  for (Index column = 0; column < mask.columns; ++column) {
    const std::uint8_t* bytes = mask.bits + column * mask.bytes_per_column();
    if (mask.rows % 8 != 0 && bytes[mask.rows / 8] >> (mask.rows % 8) != 0) return true;
    if (mask.one_mode && ((bytes[column / 8] >> (column % 8)) & 1) != 0) return true;
  }
  return false;
}

}  // namespace

Mask read_mask(const Rcpp::List& mask, const Mask& shape) {
  Mask view{read_choice<MaskForm>(mask, "form", kFormNames),
            shape.rows,
            shape.columns,
            shape.one_mode,
            {}};
  if (view.form == MaskForm::missing || view.form == MaskForm::observed) {
    view.listed = read_pattern(mask, shape);
    for (Index node = 0; view.one_mode && node < view.rows; ++node) {
      require(view.listed.find(node, node) < 0, "mask");
    }
  } else if (view.form == MaskForm::bits) {
    view.bits = RAW(vector_element(mask, "bits", RAWSXP, view.bytes_per_column() * view.columns));
    require(!has_stray_bits(view), "mask");
  } else if (view.form == MaskForm::nodes) {
    view.sampled_rows = LOGICAL_RO(vector_element(mask, "rows", LGLSXP, shape.rows));
    view.sampled_columns = LOGICAL_RO(vector_element(mask, "columns", LGLSXP, shape.columns));
  }
  return view;
}

Network read_network(const Rcpp::List& network) {
  Network view;
  const int* size = INTEGER_RO(vector_element(network, "dim", INTSXP, 2));
  view.rows = size[0];
  view.columns = size[1];
  view.type = read_choice<NetworkType>(network, "type", kTypeNames);
  const Mask shape{
      MaskForm::complete, view.rows, view.columns, view.type != NetworkType::bipartite, {}};
  require(view.rows > 0 && view.columns > 0 && (!shape.one_mode || view.rows == view.columns),
          "dim");
  view.values = read_values(element(network, "values"), shape);
  view.mask = read_mask(vector_element(network, "mask", VECSXP, -1), shape);
  view.effort = read_effort(element(network, "effort"), shape);
  return view;
}

Rcpp::List to_list(const SparseMatrix& matrix) {
  return Rcpp::List::create(Rcpp::Named("start") = matrix.start,
                            Rcpp::Named("index") = matrix.index,
                            Rcpp::Named("value") = matrix.value);
}

Rcpp::List to_list(const OwnedMask& mask) {
  Rcpp::List list =
      Rcpp::List::create(Rcpp::Named("form") = kFormNames[static_cast<std::size_t>(mask.form)]);
  if (mask.form == MaskForm::bits) {
    list["bits"] = Rcpp::RawVector(mask.bits.begin(), mask.bits.end());
  } else if (mask.form != MaskForm::complete) {
    list["start"] = mask.listed.start;
    list["index"] = mask.listed.index;
  }
  return list;
}

}  // namespace exchnet::bind
