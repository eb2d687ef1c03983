// The values of any layer, a short run at a time, so that no layer is ever held whole.
#pragma once

#include <algorithm>
#include <type_traits>
#include <vector>

#include "core/ustat/run/cells.h"
#include "core/ustat/run/lanes.h"

namespace exchnet::ustat {

// Holds a run of stored cells, short enough to stay in the cache while every spread reads it.
template <typename Number>
class LayerTiles {
 public:
  static constexpr Index kLength = 512;

  LayerTiles(const Cells& cells, const LayerTable& table)
      : cells_(cells),
        table_(table),
        length_(std::min<Offset>(kLength, cells.stored())),
        tiles_(table.size()) {}

  // The `length` values of a layer from the stored cell `first` on.
  EXCHNET_ALWAYS_INLINE const Number* read(LayerId layer, Offset first, Index length) {
    const std::vector<int>& factors = table_.factors(layer);
    if (factors.size() == 1) return read_base(factors.front(), first, length);
    Tile& tile = tiles_[layer];
    if (tile.first != first) {
      tile.values.resize(length_);
      tile.first = first;
      const Number* so_far = read_base(factors.front(), first, length);
      for (std::size_t k = 1; k < factors.size(); ++k) {
        multiply(so_far, read_base(factors[k], first, length), length, tile.values.data());
        so_far = tile.values.data();
      }
    }
    return tile.values.data();
  }

  // The same for a base layer.
  EXCHNET_ALWAYS_INLINE const Number* read_base(int base, Offset first, Index length) {
    const BaseLayer layer = cells_.layers[base];
    if constexpr (std::is_same_v<Number, double>) {
      if (layer.real != nullptr) return layer.real + first;
    }
    Tile& tile = bases_[base];
    if (tile.first == first) return tile.values.data();
    tile.values.resize(length_);
    tile.first = first;
    Number* values = tile.values.data();
    Index k = 0;
    if constexpr (std::is_same_v<Number, double>) {
      for (; layer.integer != nullptr && k + 4 <= length; k += 4) {
        const int* from = layer.integer + first + k;
        pack(values + k).lanes = Pack{static_cast<double>(from[0]), static_cast<double>(from[1]),
                                      static_cast<double>(from[2]), static_cast<double>(from[3])};
      }
    }
    for (; k < length; ++k) values[k] = Number(layer[first + k]);
    return values;
  }

 private:
  struct Tile {
    Offset first = -1;
    Vector<Number> values;
  };

  EXCHNET_ALWAYS_INLINE static void multiply(const Number* a, const Number* b, Index length,
                                             Number* product) {
    Index k = 0;
    for (Lanes<Number> left, right; k + left.kWidth <= length; k += left.kWidth) {
      left.load(a + k);
      right.load(b + k);
      left.set_product(left, right);
      left.store(product + k);
    }
    for (; k < length; ++k) product[k] = a[k] * b[k];
  }

  const Cells& cells_;
  const LayerTable& table_;
  Offset length_;
  std::vector<Tile> tiles_;
  std::vector<Tile> bases_{cells_.layers.size()};
};

}  // namespace exchnet::ustat
