// The field's usual null models. All but the last need counts.
#pragma once

#include "core/null/web_links.h"

namespace exchnet::null {

// Both margins are kept, and every visit takes a partner's visit at random: the law of r2dtable().
Links independent_visits(const index::Web& web, Stream& stream, Executor& executor);

// Vazquez's: as many links and visits as the web has, each placed in proportion to its two nodes'
// totals, and no node without a link.
Links proportional_links(const index::Web& web, Stream& stream, Executor& executor);

// Strona's curveball: two nodes deal out again the partners that only one of them has.
Links traded_partners(const index::Web& web, Stream& stream, Executor& executor);

}  // namespace exchnet::null
