// Which of a campaign's findings are news, once the known faults of MLIR are set aside.
#pragma once

#include "results/database.h"

// How the database's findings stand before a campaign, for news_label.
json_t *news_begin(Database *database, GError **error);

// In a campaign's summary, `findings` are `new` if the database did not have them. This adds
// `known` to each, and `news` if it is new and no known fault, was one and now holds more, or had
// been marked fixed. It counts `unknown_findings`, which are the news, and `known_findings`.
bool news_label(Database *database, const json_t *earlier, json_t *summary, GError **error);
