// Null webs of counts that keep each node's expected total, and are as clumped as the real one.
#pragma once

#include <cstdint>

#include "core/null/web_links.h"

namespace exchnet::null {

// The clumping is such that a visit's row says as much about its column as in the real web. A
// fitted negative binomial would fall short under heavier tails, and modules would then be found in
// shuffled cells. A draw takes time and memory in proportion to the web's cells.
WebModel abundance_model(const index::Survey& survey, const index::Web& web, std::uint64_t key,
                         Executor& executor);

}  // namespace exchnet::null
