#include "results/life.h"

#include <string.h>

#include "core/error.h"
#include "results/json.h"
#include "results/query.h"

json_t *life_statuses(void) {
  return json_pack("[s s s s s s]", "new", "confirmed", "reported", "duplicate", "ignored",
                   "fixed");
}

// The whole identifier of the finding that `id` is said to repeat.
static char *find_original(Database *database, const char *id, const Event *event, GError **error) {
  if (g_strcmp0(event->status, "duplicate") != 0) {
    g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE, "only a duplicate can name its original");
    return NULL;
  }
  json_auto_t *original = query_finding(database, event->duplicate_of, error);
  if (original && strcmp(field_text(original, "id"), id) == 0) {
    g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE, "%s cannot be a duplicate of itself", id);
    return NULL;
  }
  return g_strdup(field_text(original, "id"));
}

// The present, or just after the finding's latest event if that came from a clock that runs ahead.
static char *event_time(Database *database, const char *id, GError **error) {
  g_autofree char *now = database_now();
  json_auto_t *rows = database_query(
      database,
      "SELECT iif(max(time) >= ?2, strftime('%Y-%m-%dT%H:%M:%f000Z', max(time), '+0.002 seconds'),"
      " ?2) AS time FROM event WHERE finding = ?1",
      json_pack("[s s]", id, now), error);
  return g_strdup(field_text(json_array_get(rows, 0), "time"));
}

bool life_add_event(Database *database, const char *id, const Event *event, GError **error) {
  json_auto_t *statuses = life_statuses();
  g_autofree char *original = NULL, *time = NULL;
  if ((event->status && !names_require(statuses, event->status, "status", error)) ||
      (event->duplicate_of && !(original = find_original(database, id, event, error))) ||
      !(time = event_time(database, id, error)))
    return false;
  g_autofree char *event_id = database_new_id();
  const char *author = event->author ? event->author : g_get_user_name();
  return database_run(database, "INSERT INTO event VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                      json_pack("[s s s o s s? o s? o]", event_id, id, time, text_to_json(author),
                                ASSAY_MLIR_VERSION, event->status, text_to_json(event->link),
                                original, text_to_json(event->note)),
                      error);
}
