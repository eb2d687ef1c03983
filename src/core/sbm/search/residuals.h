// The standardised residuals of one block's nodes in all their relations, side by side: a matrix
// that is never formed.
#pragma once

#include "core/sbm/search/partition.h"

namespace exchnet::sbm {

// A block at the far end, with a value for each node of its set.
struct PartnerBlock {
  int set = 0;
  int block = 0;
  std::vector<double> values;
};

class Residuals {
 public:
  // `nodes` are those of the block. Each `u` below has a value for each of them.
  Residuals(const Partition& partition, int set, int block, const std::vector<Index>& nodes,
            Stream& stream);

  // partners = R' u, with each entry over its variance.
  void to_partners(const std::vector<double>& u);

  // partners = 1 in a random block of each tie, or in all.
  void choose_partners(Stream& stream);

  // u = R partners.
  void to_nodes(std::vector<double>& u);

  // Centres and scales, then clips: in a sparse network the vector would otherwise settle on a hub.
  // Networks with no node in common are treated apart, or it would settle on one of them.
  void standardise(std::vector<double>& u) const;

  // The block of partners whose values vary most.
  PartnerBlock likeliest_partner() const;

 private:
  // The block's pairs in one tie, for each view.
  struct Pairs {
    Ratio ratio{};
    NodeValues means;
    NodeValues weights;
    Offset chosen = 0;
  };

  // The block's nodes in one relation.
  struct Part {
    int relation = 0;
    int side = 0;
    std::vector<Index> nodes;   // as the relation numbers them
    std::vector<Index> places;  // in u
    std::vector<int> far_labels;
    NodeValues means;
    NodeValues partners;
  };

  void read_pairs(const TieSide& at, int block, Stream& stream);
  void complete(Part& part) const;
  const Pairs& pairs_of(const Part& part) const {
    return pairs_[problem_.placements[part.relation].tie];
  }

  const Partition& partition_;
  const Problem& problem_;
  int set_;
  std::size_t count_;
  std::vector<Pairs> pairs_;  // by tie
  std::vector<Part> parts_;
  std::vector<double> far_;
  std::vector<double> own_;
};

}  // namespace exchnet::sbm
