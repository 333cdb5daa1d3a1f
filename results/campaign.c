#include "results/campaign.h"

#include <z3.h>

#include "results/json.h"

static json_t *copy_or_empty(const json_t *object) {
  return object ? json_deep_copy(object) : json_object();
}

char *campaign_begin(Database *database, const CampaignSettings *settings, GError **error) {
  g_autofree char *id = database_new_id();
  g_autofree char *now = database_now();
  g_autofree char *seed = g_strdup_printf("%" G_GUINT64_FORMAT, settings->seed);
  json_t *values = json_pack("[s o s s o i i s s s s]", id, text_to_json(settings->batch),
                             settings->command, seed, copy_or_empty(settings->options),
                             (int)settings->shard, (int)settings->shard_count, ASSAY_VERSION,
                             ASSAY_MLIR_VERSION, Z3_get_full_version(), now);
  if (!database_run(database,
                    "INSERT INTO campaign (id, batch, command, seed, options, shard, shard_count,"
                    "  assay_version, mlir_version, z3_version, started)"
                    " VALUES (?1, coalesce(?2, ?1), ?3, ?4, ?5, iif(?7, ?6, NULL), nullif(?7, 0),"
                    "  ?8, ?9, ?10, ?11)",
                    values, error))
    return NULL;
  return g_steal_pointer(&id);
}

// A point is kept if it is 2% later than the last one, so a night has a few hundred.
static bool add_progress(Database *database, const char *campaign, GError **error) {
  return database_run(database,
                      "INSERT OR REPLACE INTO progress"
                      " SELECT id, seconds, cases_checked, patterns_fired,"
                      "  (SELECT count(*) FROM sighting WHERE campaign = ?1)"
                      " FROM campaign WHERE id = ?1 AND (finished OR seconds > 1.02 *"
                      "  (SELECT coalesce(max(seconds), -1) FROM progress WHERE campaign = ?1))",
                      json_pack("[s]", campaign), error);
}

bool campaign_update(Database *database, const char *campaign, const CampaignTotals *totals,
                     GError **error) {
  if (!database_begin(database, error))
    return false;
  json_t *values = json_pack("[s b f f I I i i o]", campaign, totals->finished, totals->seconds,
                             totals->cpu_seconds, (json_int_t)totals->cases,
                             (json_int_t)totals->cases_checked, (int)totals->patterns_fired,
                             (int)totals->patterns_total, copy_or_empty(totals->details));
  bool succeeded = database_run(database,
                                "UPDATE campaign SET revision = revision + 1, finished = ?2,"
                                " seconds = ?3, cpu_seconds = ?4, cases = ?5, cases_checked = ?6,"
                                " patterns_fired = ?7, patterns_total = ?8, details = ?9"
                                " WHERE id = ?1",
                                values, error) &&
                   add_progress(database, campaign, error);
  return database_end(database, succeeded, error);
}

bool campaign_count_patterns(Database *database, const char *campaign, const PatternCounts *counts,
                             size_t count, GError **error) {
  if (!database_begin(database, error))
    return false;
  bool succeeded = true;
  for (const PatternCounts *one = counts; succeeded && one < counts + count; one++)
    succeeded = database_run(database, "REPLACE INTO pattern_count VALUES (?, ?, ?, ?, ?, ?)",
                             json_pack("[s o I I I I]", campaign, text_to_json(one->pattern),
                                       (json_int_t)one->attempts, (json_int_t)one->firings,
                                       (json_int_t)one->proved, (json_int_t)one->handles_lost),
                             error);
  return database_end(database, succeeded, error);
}

bool campaign_record_proof(Database *database, const char *campaign, const Proof *proof,
                           GError **error) {
  g_autofree char *now = database_now();
  return database_run(database, "REPLACE INTO proof VALUES (?, ?, ?, ?, coalesce(?, ''), ?, ?)",
                      json_pack("[o s s s o o o]", text_to_json(proof->pattern), campaign, now,
                                proof->verdict, text_to_json(proof->scope),
                                readings_to_json(proof->assumes), copy_or_empty(proof->counts)),
                      error);
}
