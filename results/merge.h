// Adds one database to another. Merging is idempotent, and the order of merges does not matter.
#pragma once

#include "results/database.h"

// All of the source is added, or none of it. It may be in use by a campaign.
bool merge_database(Database *target, const char *source_path, GError **error);
