// Reading findings and campaigns, as the JSON objects that `--json` prints.
#pragma once

#include "results/database.h"

// Null leaves a field out of the filter. Lists end with null.
typedef struct {
  char **kinds, **statuses;
  const char *pattern, *root_op; // a part of the name, in either case
  const char *since; // a campaign or batch; null compares the latest batch with those before it
  bool only_new, only_gone;      // both together give either
  bool only_settled;             // those that depend on no reading
  bool only_known, only_unknown; // those that are wholly known faults of MLIR, or the others
  const char *order; // severity (the default), hits, first-seen, last-seen, pattern or size
  int limit;         // 0 for none
} FindingFilter;

// The rows of the view `findings`, each with `change`: "new" if a campaign after `since` found it
// first, unless it is a known fault, or reopened it; "gone" if those tried its pattern and never
// hit it; and otherwise null. `known` is null, unless the row has the fields of known_labels.
json_t *query_findings(Database *database, const FindingFilter *filter, GError **error);

bool query_visit_findings(Database *database, const FindingFilter *filter, RowVisitor visit,
                          void *data, GError **error);

// One finding by its identifier, or a prefix that only it has: its row and label, the fields of its
// best variant, `variants` (best first) and `events` (oldest first).
json_t *query_finding(Database *database, const char *id, GError **error);

// The two arrays just named, for a whole identifier. Each variant has the finding's key as well.
json_t *query_variants(Database *database, const char *id, GError **error);
json_t *query_events(Database *database, const char *id, GError **error);

// Every campaign, oldest first, with how many findings it hit and how many it found first.
json_t *query_campaigns(Database *database, GError **error);

// The name of the batch that `name` means: a batch, a prefix of a campaign's identifier, `latest`
// or `previous`. The caller frees it.
char *query_batch(Database *database, const char *name, GError **error);
