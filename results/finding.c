#include "results/finding.h"

#include <string.h>

#include "results/json.h"

static const char *const runner_names[] = {
    [RUNNER_CONFIRMED] = "confirmed",
    [RUNNER_NOT_CONFIRMED] = "not-confirmed",
    [RUNNER_NOT_RUNNABLE] = "not-runnable",
};

void counterexample_clear(Counterexample *example) {
  char *texts[] = {example->pattern, example->root_op, example->program, example->before,
                   example->after,   example->message, example->form,    example->runner_message};
  for (size_t index = 0; index < G_N_ELEMENTS(texts); index++)
    g_free(texts[index]);
  json_decref(example->recipe);
  json_decref(example->witness);
  *example = (Counterexample){0};
}

static json_t *text_or_empty(const char *text) { return text_to_json(text ? text : ""); }

json_t *counterexample_to_json(const Counterexample *example) {
  return json_pack("{s:o, s:s, s:o, s:o, s:o, s:o, s:o, s:o, s:O?, s:o, s:o, s:o, s:s?, s:o}", //
                   "pattern", text_or_empty(example->pattern), "kind", fault_name(example->kind),
                   "root_op", text_or_empty(example->root_op), "program",
                   text_or_empty(example->program), "recipe",
                   example->recipe ? json_incref(example->recipe) : json_object(), "before",
                   text_to_json(example->before), "after", text_to_json(example->after), "message",
                   text_or_empty(example->message), "witness", example->witness, "depends_on",
                   readings_to_json(example->depends_on), "form", text_or_empty(example->form),
                   "op_count", example->form ? json_integer(example->op_count) : json_null(),
                   "runner", example->tried_on_runner ? runner_names[example->runner] : NULL,
                   "runner_message", text_to_json(example->runner_message));
}

static Readings readings_from_json(const json_t *names) {
  Readings readings = 0;
  for (size_t index = 0; index < json_array_size(names); index++)
    for (Reading reading = 0; reading < READING_COUNT; reading++)
      if (g_strcmp0(json_string_value(json_array_get(names, index)), reading_name(reading)) == 0)
        readings |= readings_of(reading);
  return readings;
}

Counterexample counterexample_from_json(const json_t *object) {
  const char *kind = field_text(object, "kind");
  Counterexample example = {
      .pattern = g_strdup(field_text(object, "pattern")),
      .kind = kind ? fault_from_name(kind) : FAULT_NONE,
      .root_op = g_strdup(field_text(object, "root_op")),
      .program = g_strdup(field_text(object, "program")),
      .recipe = json_incref(field_value(object, "recipe")),
      .before = g_strdup(field_text(object, "before")),
      .after = g_strdup(field_text(object, "after")),
      .message = g_strdup(field_text(object, "message")),
      .witness = json_incref(field_value(object, "witness")),
      .depends_on = readings_from_json(field_value(object, "depends_on")),
      .form = field_value(object, "op_count") ? g_strdup(field_text(object, "form")) : NULL,
      .op_count = field_integer(object, "op_count"),
      .runner_message = g_strdup(field_text(object, "runner_message")),
  };
  for (RunnerResult result = 0; result < G_N_ELEMENTS(runner_names); result++)
    if (g_strcmp0(field_text(object, "runner"), runner_names[result]) == 0) {
      example.tried_on_runner = true;
      example.runner = result;
    }
  return example;
}

// Databases depend on this hash: it must never change.
FindingId finding_id(const char *pattern, FaultKind kind, const char *root_op) {
  g_autofree char *key =
      g_strjoin("\n", pattern ? pattern : "", fault_name(kind), root_op ? root_op : "", NULL);
  g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
  FindingId id;
  g_strlcpy(id.text, hash, sizeof id.text);
  return id;
}

bool finding_add_hits(Database *database, const char *campaign, FindingId id, uint64_t hits,
                      GError **error) {
  g_autofree char *now = database_now();
  return database_run(database,
                      "INSERT INTO sighting VALUES (?1, ?2, ?3, ?4, ?4) ON CONFLICT DO UPDATE"
                      " SET hits = hits + ?3, last_seen = max(last_seen, ?4)",
                      json_pack("[s s I s]", id.text, campaign, (json_int_t)hits, now), error);
}

// A variant that was not reduced stays only while it is the best.
bool finding_prune_variants(Database *database, const char *id, GError **error) {
  return database_run(database,
                      "DELETE FROM variant WHERE finding = ?1 AND form = ''"
                      " AND rank > (SELECT min(rank) FROM variant WHERE finding = ?1)",
                      json_pack("[s]", id), error) &&
         database_run(database,
                      "DELETE FROM variant WHERE finding = ?1 AND rank >"
                      " (SELECT rank FROM variant WHERE finding = ?1 AND form != ''"
                      "  ORDER BY rank LIMIT 1 OFFSET ?2 - 1)",
                      json_pack("[s i]", id, FINDING_MAXIMUM_VARIANTS), error);
}

// Best is one that needs no reading, then reduced, confirmed, small and early. The time and the
// campaign make the order total, so that every merge picks the same.
static char *variant_rank(const Counterexample *example, const char *campaign) {
  g_autofree char *now = database_now();
  bool confirmed = example->tried_on_runner && example->runner == RUNNER_CONFIRMED;
  return g_strdup_printf("%d%d%d %06u %09zu %s %s", example->depends_on != 0, !example->form,
                         !confirmed, example->op_count,
                         example->program ? strlen(example->program) : 0, now, campaign);
}

static bool insert_variant(Database *database, const char *campaign, FindingId id,
                           const Counterexample *example, GError **error) {
  static const char *const columns[] = {"form",           "depends_on", "op_count", "runner",
                                        "runner_message", "message",    "recipe",   "program",
                                        "before",         "after",      "witness"};
  json_auto_t *fields = counterexample_to_json(example);
  g_autofree char *rank = variant_rank(example, campaign);
  json_auto_t *values = json_pack("[s s s]", id.text, rank, campaign);
  for (size_t index = 0; index < G_N_ELEMENTS(columns); index++)
    json_array_append(values, json_object_get(fields, columns[index]));
  return database_run(
      database,
      "REPLACE INTO variant SELECT ?1, ?4, ?5, ?2, ?3, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14"
      " WHERE NOT EXISTS (SELECT 1 FROM variant"
      "  WHERE finding = ?1 AND form = ?4 AND depends_on = ?5 AND rank <= ?2)",
      json_incref(values), error);
}

bool finding_add_variant(Database *database, const char *campaign, const Counterexample *example,
                         GError **error) {
  FindingId id = finding_id(example->pattern, example->kind, example->root_op);
  return database_begin(database, error) &&
         database_end(database,
                      insert_variant(database, campaign, id, example, error) &&
                          finding_prune_variants(database, id.text, error),
                      error);
}

static bool read_novelty(Database *database, FindingId id, Novelty *novelty, GError **error) {
  json_auto_t *rows = database_query(database, "SELECT status FROM findings WHERE id = ?",
                                     json_pack("[s]", id.text), error);
  const char *status = field_text(json_array_get(rows, 0), "status");
  *novelty = !status ? NOVELTY_NEW : strcmp(status, "fixed") ? NOVELTY_KNOWN : NOVELTY_REOPENED;
  return rows != NULL;
}

bool finding_record(Database *database, const char *campaign, const Counterexample *example,
                    uint64_t hits, Novelty *novelty, GError **error) {
  if (!database_begin(database, error))
    return false;
  FindingId id = finding_id(example->pattern, example->kind, example->root_op);
  json_auto_t *fields = counterexample_to_json(example);
  bool succeeded =
      (!novelty || read_novelty(database, id, novelty, error)) &&
      database_run(database,
                   "INSERT OR IGNORE INTO finding (id, pattern, kind, root_op) VALUES (?, ?, ?, ?)",
                   json_pack("[s s s s]", id.text, field_text(fields, "pattern"),
                             field_text(fields, "kind"), field_text(fields, "root_op")),
                   error) &&
      finding_add_hits(database, campaign, id, hits, error) &&
      finding_add_variant(database, campaign, example, error);
  return database_end(database, succeeded, error);
}
