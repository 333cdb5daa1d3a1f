// Each table takes the union of rows, and where both have a key, the one that is further along.
// One campaign's rows only ever grow, so two copies of them never truly conflict.
#include "results/merge.h"

#include <glib/gstdio.h>

#include "results/finding.h"
#include "results/json.h"

static const char *const steps[] = {
    "INSERT INTO main.campaign SELECT * FROM source.campaign WHERE true ON CONFLICT DO UPDATE"
    " SET (revision, finished, seconds, cpu_seconds, cases, cases_checked, patterns_fired,"
    "  patterns_total, details) = (excluded.revision, excluded.finished, excluded.seconds,"
    "  excluded.cpu_seconds, excluded.cases, excluded.cases_checked, excluded.patterns_fired,"
    "  excluded.patterns_total, excluded.details) WHERE excluded.revision > revision",

    "INSERT INTO main.progress SELECT * FROM source.progress WHERE true ON CONFLICT DO UPDATE"
    " SET cases_checked = max(cases_checked, excluded.cases_checked),"
    "  patterns_fired = max(patterns_fired, excluded.patterns_fired),"
    "  findings = max(findings, excluded.findings)",

    "INSERT INTO main.pattern_count SELECT * FROM source.pattern_count WHERE true"
    " ON CONFLICT DO UPDATE SET attempts = max(attempts, excluded.attempts),"
    "  firings = max(firings, excluded.firings), proved = max(proved, excluded.proved),"
    "  handles_lost = max(handles_lost, excluded.handles_lost)",

    "REPLACE INTO main.proof SELECT * FROM source.proof AS theirs WHERE NOT EXISTS"
    " (SELECT 1 FROM main.proof WHERE (pattern, campaign) = (theirs.pattern, theirs.campaign)"
    "  AND time >= theirs.time)",

    "INSERT OR IGNORE INTO main.finding (id, pattern, kind, root_op)"
    " SELECT id, pattern, kind, root_op FROM source.finding",

    "INSERT INTO main.sighting SELECT * FROM source.sighting WHERE true ON CONFLICT DO UPDATE"
    " SET hits = max(hits, excluded.hits), last_seen = max(last_seen, excluded.last_seen)"
    " WHERE excluded.hits > hits OR excluded.last_seen > last_seen",

    "REPLACE INTO main.variant SELECT * FROM source.variant AS theirs WHERE NOT EXISTS"
    " (SELECT 1 FROM main.variant WHERE rank <= theirs.rank"
    "  AND (finding, form, depends_on) = (theirs.finding, theirs.form, theirs.depends_on))",

    "INSERT OR IGNORE INTO main.event SELECT * FROM source.event",
};

static bool copy_rows(Database *target, GError **error) {
  for (size_t index = 0; index < G_N_ELEMENTS(steps); index++)
    if (!database_run(target, steps[index], NULL, error))
      return false;
  json_auto_t *crowded = database_query(
      target, "SELECT finding FROM main.variant GROUP BY finding HAVING count(*) > 1", NULL, error);
  for (size_t index = 0; index < json_array_size(crowded); index++)
    if (!finding_prune_variants(target, field_text(json_array_get(crowded, index), "finding"),
                                error))
      return false;
  return crowded != NULL;
}

// Working from a copy gives one moment's state of the source, takes no lock that would hold up its
// campaign, and lets a database be merged into itself.
static bool take_snapshot(const char *source_path, const char *copy_path, GError **error) {
  g_autoptr(Database) source = database_open(source_path, DATABASE_READ, error);
  return source &&
         database_run(source, "VACUUM INTO ?", json_pack("[o]", text_to_json(copy_path)), error);
}

static bool merge_snapshot(Database *target, const char *path, GError **error) {
  if (!database_run(target, "ATTACH ? AS source", json_pack("[o]", text_to_json(path)), error))
    return false;
  bool merged =
      database_begin(target, error) && database_end(target, copy_rows(target, error), error);
  return database_run(target, "DETACH source", NULL, merged ? error : NULL) && merged;
}

bool merge_database(Database *target, const char *source_path, GError **error) {
  g_autofree char *copy_path = NULL;
  int descriptor = g_file_open_tmp("mlir-assay-XXXXXX.db", &copy_path, error);
  if (descriptor < 0)
    return false;
  g_close(descriptor, NULL);
  bool merged =
      take_snapshot(source_path, copy_path, error) && merge_snapshot(target, copy_path, error);
  g_unlink(copy_path);
  return merged;
}
