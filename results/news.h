// Which of a campaign's findings are news, once the known faults of MLIR are set aside.
#pragma once

#include "results/database.h"

// How the database's findings stand before a campaign, for news_label.
json_t *news_begin(Database *database, GError **error);

// In a campaign's summary, `findings` are `new` if the database did not have them. This takes that
// from known faults, unless they had been marked fixed, and gives it to a finding that was a known
// fault and now holds more. It adds `known` to each, and counts `new_findings` and
// `known_findings`.
bool news_label(Database *database, const json_t *earlier, json_t *summary, GError **error);
