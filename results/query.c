#include "results/query.h"

#include <string.h>

#include "core/error.h"
#include "core/fault.h"
#include "results/json.h"
#include "results/known.h"
#include "results/life.h"

#define FINDING_COLUMNS                                                                            \
  "id, kind, pattern, root_op, status, hits, depends_on AS \"depends_on:json\","                   \
  " reopened AS \"reopened:bool\", op_count, runner, message, link, duplicate_of, first_seen,"     \
  " first_campaign, first_mlir_version, last_seen, last_campaign, last_mlir_version, NULL AS "     \
  "known"

// Recording a user's own file or the known faults is not a search, so it makes nothing new or gone.
#define BATCHES_LATEST_FIRST                                                                       \
  "SELECT batch FROM campaign WHERE command NOT IN ('reduce', 'known') GROUP BY batch"             \
  " ORDER BY max(started) DESC, batch"

// ?2 lists the kinds from the gravest on.
#define BY_SEVERITY "depends_on != '[]', instr(?2, json_quote(kind)), runner IS NOT 'confirmed'"

// ?11 lists the known faults.
static const char findings_sql[] =
    "WITH recent AS MATERIALIZED (SELECT id FROM campaign WHERE iif(?1 IS NULL,"
    "   batch = (" BATCHES_LATEST_FIRST "),"
    "   started > (SELECT max(started) FROM campaign WHERE batch = ?1))),"
    " tried AS MATERIALIZED (SELECT pattern FROM pattern_count"
    "   WHERE campaign IN recent AND attempts + firings > 0),"
    " same AS MATERIALIZED (SELECT value FROM json_each(?11))"
    " SELECT " FINDING_COLUMNS ", CASE"
    "   WHEN first_campaign IN recent OR (reopened AND last_campaign IN recent) THEN 'new'"
    "   WHEN status IN ('new', 'confirmed', 'reported') AND pattern IN tried"
    "     AND last_seen < (SELECT min(started) FROM campaign WHERE id IN recent) THEN 'gone'"
    "   END AS change"
    " FROM findings"
    " WHERE (?3 IS NULL OR kind IN (SELECT value FROM json_each(?3)))"
    "  AND (?4 IS NULL OR status IN (SELECT value FROM json_each(?4)))"
    "  AND (?5 IS NULL OR instr(lower(pattern), lower(?5)))"
    "  AND (?6 IS NULL OR instr(lower(root_op), lower(?6)))"
    "  AND (NOT (?7 OR ?8) OR (?7 AND change = 'new') OR (?8 AND change = 'gone'))"
    "  AND (NOT ?9 OR depends_on = '[]')"
    "  AND (NOT (?12 OR ?13) OR iif(id IN same, ?12, ?13))";

static const struct {
  const char *name, *sql;
} orders[] = {
    {"severity", BY_SEVERITY ", hits DESC"}, {"hits", "hits DESC"},
    {"first-seen", "first_seen DESC"},       {"last-seen", "last_seen DESC"},
    {"pattern", "pattern, kind, root_op"},   {"size", "op_count NULLS LAST"},
};

static const char *order_sql(const char *name, GError **error) {
  json_auto_t *names = json_array();
  for (size_t index = 0; index < G_N_ELEMENTS(orders); index++) {
    if (!name || strcmp(name, orders[index].name) == 0)
      return orders[index].sql;
    json_array_append_new(names, json_string(orders[index].name));
  }
  names_require(names, name, "order", error);
  return NULL;
}

static json_t *kind_names(void) {
  json_t *names = json_array();
  for (FaultKind kind = FAULT_NONE + 1; kind < FAULT_KIND_COUNT; kind++)
    json_array_append_new(names, json_string(fault_name(kind)));
  return names;
}

// Each item may itself be a list with commas. Gives JSON's null if there is no list.
static json_t *chosen_names(char **items, const json_t *known, const char *what, GError **error) {
  if (!items)
    return json_null();
  g_autofree char *joined = g_strjoinv(",", items);
  g_auto(GStrv) names = g_strsplit(joined, ",", -1);
  json_auto_t *chosen = json_array();
  for (char **name = names; *name; name++) {
    if (!names_require(known, g_strstrip(*name), what, error))
      return NULL;
    json_array_append_new(chosen, json_string(*name));
  }
  return json_incref(chosen);
}

typedef struct {
  const json_t *labels;
  RowVisitor visit;
  void *data;
} Labeller;

static void visit_labelled(json_t *row, void *data) {
  const Labeller *labeller = data;
  json_object_update(row, json_object_get(labeller->labels, field_text(row, "id")));
  labeller->visit(row, labeller->data);
}

static json_t *same_ids(json_t *labels) {
  json_t *ids = json_array(), *label;
  const char *id;
  json_object_foreach(labels, id, label)
    if (known_is_same(label))
      json_array_append_new(ids, json_string(id));
  return ids;
}

bool query_visit_findings(Database *database, const FindingFilter *filter, RowVisitor visit,
                          void *data, GError **error) {
  json_auto_t *all_kinds = kind_names(), *all_statuses = life_statuses();
  json_auto_t *kinds = NULL, *statuses = NULL, *labels = NULL;
  g_autofree char *batch = NULL;
  const char *order = order_sql(filter->order, error);
  if (!order || !(kinds = chosen_names(filter->kinds, all_kinds, "kind", error)) ||
      !(statuses = chosen_names(filter->statuses, all_statuses, "status", error)) ||
      (filter->since && !(batch = query_batch(database, filter->since, error))) ||
      !(labels = known_labels(database, NULL, error)))
    return false;
  g_autofree char *sql = g_strdup_printf("%s ORDER BY %s, id LIMIT ?10", findings_sql, order);
  return database_visit(database, sql,
                        json_pack("[s? O O O o o b b b i o b b]", batch, all_kinds, kinds, statuses,
                                  text_to_json(filter->pattern), text_to_json(filter->root_op),
                                  filter->only_new, filter->only_gone, filter->only_settled,
                                  filter->limit > 0 ? filter->limit : -1, same_ids(labels),
                                  filter->only_known, filter->only_unknown),
                        visit_labelled, &(Labeller){labels, visit, data}, error);
}

json_t *query_findings(Database *database, const FindingFilter *filter, GError **error) {
  json_auto_t *rows = json_array();
  bool succeeded = query_visit_findings(database, filter, database_collect_row, rows, error);
  return succeeded ? json_incref(rows) : NULL;
}

// The one row of `rows`, which were looked up by `name`.
static json_t *sole_row(Database *database, const json_t *rows, const char *what, const char *name,
                        GError **error) {
  if (json_array_size(rows) > 1)
    g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE,
                "more than one %s starts with '%s'; give more of its identifier", what, name);
  else if (rows && json_array_size(rows) == 0)
    g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE, "there is no %s '%s' in '%s'", what, name,
                database_path(database));
  return json_array_size(rows) == 1 ? json_array_get(rows, 0) : NULL;
}

json_t *query_variants(Database *database, const char *id, GError **error) {
  return database_query(
      database,
      "SELECT pattern, kind, root_op, form, depends_on AS \"depends_on:json\", op_count, runner,"
      " runner_message, message, recipe AS \"recipe:json\", program, before, after,"
      " witness AS \"witness:json\", campaign, seed, mlir_version, assay_version"
      " FROM variant JOIN finding ON finding.id = finding JOIN campaign ON campaign.id = campaign"
      " WHERE finding = ? ORDER BY rank",
      json_pack("[s]", id), error);
}

json_t *query_events(Database *database, const char *id, GError **error) {
  return database_query(database,
                        "SELECT time, author, mlir_version, status, link, duplicate_of, note"
                        " FROM event WHERE finding = ? ORDER BY time, id",
                        json_pack("[s]", id), error);
}

json_t *query_finding(Database *database, const char *id, GError **error) {
  json_auto_t *rows = database_query(database,
                                     "SELECT " FINDING_COLUMNS " FROM findings WHERE ?1 != ''"
                                     " AND id >= lower(?1) AND id < lower(?1) || 'g'"
                                     " AND instr(id, lower(?1)) = 1 LIMIT 2",
                                     json_pack("[o]", text_to_json(id)), error);
  json_t *finding = sole_row(database, rows, "finding", id, error);
  if (!finding)
    return NULL;
  json_auto_t *variants = query_variants(database, field_text(finding, "id"), error);
  json_auto_t *events = variants ? query_events(database, field_text(finding, "id"), error) : NULL;
  json_auto_t *labels = events ? known_labels(database, field_text(finding, "id"), error) : NULL;
  if (!labels)
    return NULL;
  json_object_update(finding, json_object_get(labels, field_text(finding, "id")));
  json_object_update(finding, json_array_get(variants, 0));
  json_object_set(finding, "variants", variants);
  json_object_set(finding, "events", events);
  return json_incref(finding);
}

json_t *query_campaigns(Database *database, GError **error) {
  return database_query(
      database,
      "SELECT id, batch, command, seed, options AS \"options:json\", shard, shard_count,"
      " assay_version, mlir_version, z3_version, started, finished AS \"finished:bool\", seconds,"
      " cpu_seconds, cases, cases_checked, patterns_fired, patterns_total,"
      " details AS \"details:json\","
      " (SELECT count(*) FROM sighting WHERE campaign = campaign.id) AS findings,"
      " coalesce(firsts, 0) AS new_findings FROM campaign"
      " LEFT JOIN (SELECT first_campaign, count(*) AS firsts FROM finding GROUP BY 1)"
      "  ON first_campaign = id ORDER BY started, id",
      NULL, error);
}

char *query_batch(Database *database, const char *name, GError **error) {
  bool previous = strcmp(name, "previous") == 0;
  json_auto_t *rows = previous || strcmp(name, "latest") == 0
                          ? database_query(database, BATCHES_LATEST_FIRST " LIMIT 1 OFFSET ?",
                                           json_pack("[b]", previous), error)
                          : database_query(database,
                                           "SELECT DISTINCT batch FROM campaign WHERE"
                                           " iif(?1 IN (SELECT batch FROM campaign), batch = ?1,"
                                           "  ?1 != '' AND instr(id, ?1) = 1)",
                                           json_pack("[o]", text_to_json(name)), error);
  return g_strdup(field_text(sole_row(database, rows, "campaign", name, error), "batch"));
}
