#include "core/null/relabel.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "core/base/orders.h"

namespace exchnet::null {

Relabeller::Relabeller(std::vector<int> labels, const std::vector<int>& strata)
    : labels_(std::move(labels)), strata_(*std::max_element(strata.begin(), strata.end())) {
  for (std::size_t k = 0; k < labels_.size(); ++k) {
    Stratum& stratum = strata_.at(strata.at(k) - 1);
    stratum.members.push_back(static_cast<Index>(k));
    stratum.labels.push_back(labels_[k]);
  }
}

double Relabeller::distinct() const {
  double count = 1;
  for (const Stratum& stratum : strata_) {
    std::map<int, int> seen;
    int placed = 0;
    for (const int label : stratum.labels) count = count * ++placed / ++seen[label];
  }
  return std::round(count);
}

void Relabeller::write(const Stratum& stratum) {
  for (std::size_t k = 0; k < stratum.members.size(); ++k) {
    labels_[stratum.members[k]] = stratum.labels[k];
  }
}

void Relabeller::shuffle(Stream& stream) {
  for (Stratum& stratum : strata_) {
    shuffle_range(stratum.labels.begin(), stratum.labels.end(), stream);
    write(stratum);
  }
}

void Relabeller::advance() {
  for (Stratum& stratum : strata_) {
    const bool has_next = std::next_permutation(stratum.labels.begin(), stratum.labels.end());
    write(stratum);
    if (has_next) break;
  }
}

std::vector<std::vector<int>> relabellings(const std::vector<int>& labels,
                                           const std::vector<int>& strata, int replicates,
                                           std::uint64_t key) {
  Relabeller relabeller(labels, strata);
  const double most = replicates + 1.0;
  const bool is_exhaustive = relabeller.distinct() <= most;
  std::vector<std::vector<int>> result(static_cast<Offset>(std::min(relabeller.distinct(), most)));
  Stream stream(key, 0);
  for (std::vector<int>& own : result) {
    own = relabeller.labels();
    is_exhaustive ? relabeller.advance() : relabeller.shuffle(stream);
  }
  return result;
}

}  // namespace exchnet::null
