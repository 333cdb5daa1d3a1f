// To call a new fault known would hide it, so whatever is in doubt is only similar. A variant is a
// known fault if it has the ops, readings and needs of one of that fault's cases, and was found in
// MLIR's own pattern on the version that the fault is listed for.
#include "results/known.h"

#include <string.h>

#include "results/json.h"

// A later campaign's hits add no variant if they have the form of one, so it is asked as well. A
// campaign that could not tell which patterns were the user's has no `own_patterns`. A user's
// pattern shares only a name with MLIR's, so it gets no label.
static const char variants_sql[] =
    "WITH origin AS MATERIALIZED (SELECT id, mlir_version, options -> 'own_patterns' AS own"
    "  FROM campaign)"
    " SELECT finding AS id, form, depends_on AS \"depends_on:json\","
    "  message || char(10) || program AS text,"
    "  iif(finder.mlir_version = latest.mlir_version AND finder.own NOTNULL AND latest.own NOTNULL"
    "   AND pattern NOT IN (SELECT value FROM json_each(finder.own)), finder.mlir_version, NULL)"
    "   AS stock_version"
    " FROM variant JOIN finding ON finding.id = finding"
    " JOIN origin AS finder ON finder.id = campaign"
    " JOIN origin AS latest ON latest.id = last_campaign"
    " WHERE finding IN (SELECT value FROM json_each(?))"
    "  AND pattern NOT IN (SELECT value FROM json_each(latest.own))"
    " ORDER BY finding, rank";

static bool has_text(const json_t *object, const char *key, const char *text) {
  return g_strcmp0(field_text(object, key), text) == 0;
}

static bool contains(const json_t *array, const json_t *value) {
  for (size_t index = 0; index < json_array_size(array); index++)
    if (json_equal(json_array_get(array, index), value))
      return true;
  return false;
}

static bool is_case(const json_t *variant, const json_t *one, const json_t *fault) {
  const char *version = field_text(fault, "mlir_version"), *needs = field_text(one, "needs");
  const json_t *readings = field_value(one, "depends_on");
  for (size_t index = 0; index < json_array_size(readings); index++)
    if (!contains(field_value(variant, "depends_on"), json_array_get(readings, index)))
      return false;
  return has_text(variant, "form", field_text(one, "form")) &&
         has_text(variant, "stock_version", version) &&
         (!needs || g_regex_match_simple(needs, field_text(variant, "text"), 0, 0));
}

// The listed cases by their finding's identifier, each with its `fault`.
static json_t *index_cases(const json_t *faults, const char *only) {
  json_t *by_id = json_object();
  for (size_t index = 0; index < json_array_size(faults); index++) {
    json_t *fault = json_array_get(faults, index);
    json_auto_t *cases = json_incref(json_object_get(fault, "cases"));
    json_object_del(fault, "cases");
    for (size_t number = 0; number < json_array_size(cases); number++) {
      json_t *one = json_array_get(cases, number);
      const char *id = field_text(one, "id");
      if (only && strcmp(id, only) != 0)
        continue;
      if (!json_object_get(by_id, id))
        json_object_set_new(by_id, id, json_array());
      json_object_set(one, "fault", fault);
      json_array_append(json_object_get(by_id, id), one);
    }
  }
  return by_id;
}

static void add_once(json_t *array, json_t *value) {
  if (!contains(array, value))
    json_array_append(array, value);
}

static void label_variant(json_t *label, const json_t *variant, const json_t *cases) {
  json_t *found = NULL, *faults = json_object_get(label, "known_faults");
  for (size_t index = 0; index < json_array_size(cases) && !found; index++) {
    const json_t *one = json_array_get(cases, index);
    if (is_case(variant, one, field_value(one, "fault")))
      add_once(faults, found = field_value(one, "fault"));
  }
  json_array_append(json_object_get(label, "known_variants"),
                    found ? json_object_get(found, "name") : json_null());
  if (found)
    return;
  json_object_set_new(label, "known", json_string("similar"));
  for (size_t index = 0; index < json_array_size(cases); index++)
    add_once(faults, field_value(json_array_get(cases, index), "fault"));
}

json_t *known_labels(Database *database, const char *id, GError **error) {
  json_auto_t *faults = known_faults(error);
  if (!faults)
    return NULL;
  json_auto_t *by_id = index_cases(faults, id), *ids = json_array();
  const char *key;
  json_t *cases;
  json_object_foreach(by_id, key, cases)
    json_array_append_new(ids, json_string(key));
  json_auto_t *variants = database_query(database, variants_sql, json_pack("[O]", ids), error);
  if (!variants)
    return NULL;
  json_t *labels = json_object();
  for (size_t index = 0; index < json_array_size(variants); index++) {
    const json_t *variant = json_array_get(variants, index);
    key = field_text(variant, "id");
    if (!json_object_get(labels, key))
      json_object_set_new(
          labels, key,
          json_pack("{s:s, s:[], s:[]}", "known", "same", "known_faults", "known_variants"));
    label_variant(json_object_get(labels, key), variant, json_object_get(by_id, key));
  }
  return labels;
}

bool known_is_same(const json_t *finding) { return has_text(finding, "known", "same"); }
