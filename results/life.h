// A finding's life cycle. Its status is that of its latest event, and events are never changed, so
// nobody's triage is lost when databases are merged.
#pragma once

#include "results/database.h"

// Any field may be null.
typedef struct {
  const char *status;
  const char *link;
  const char *duplicate_of; // a finding's identifier, or a prefix of it
  const char *note;
  const char *author; // the user's login name if null
} Event;

// An array of the names of the statuses.
json_t *life_statuses(void);

// `id` is a whole identifier.
bool life_add_event(Database *database, const char *id, const Event *event, GError **error);
