// A row for each known fault that the database holds. The list supplies the words; the pattern,
// kind, readings and confirmation are those of the variants that were recorded.
#include "results/export/export.h"

#include <string.h>

#include "core/fault.h"
#include "results/json.h"
#include "results/query.h"

static const char introduction[] = {
#embed "faults.md" suffix(, 0)
};

typedef enum { MISCOMPILES, READINGS, HANDLES, CRASHES, INVALID_IR, OTHERS, SECTION_COUNT } Section;

static const struct {
  const char *title, *note;
} sections[] = {
    [MISCOMPILES] = {"Miscompiles", "These need none of the [readings](semantics.md#readings)."},
    [READINGS] = {"Faults that need a reading", "Each goes away under another reading of MLIR."},
    [HANDLES] = {"Handle faults", "The program stays right, but a [handle](handles.md) does not."},
    [CRASHES] = {"Crashes and hangs", "Some read stale memory, and crash only in some processes."},
    [INVALID_IR] = {"Invalid IR", "The result of one step does not verify."},
    [OTHERS] = {"Broken rules of the driver",
                "The result is right, but the [driver](verdicts.md) is misled or never done."},
};

static Section section_of(const json_t *variant) {
  FaultKind kind = fault_from_name(field_text(variant, "kind"));
  if (kind <= FAULT_NEW_POISON)
    return json_array_size(field_value(variant, "depends_on")) ? READINGS : MISCOMPILES;
  return kind <= FAULT_HANG           ? CRASHES
         : kind == FAULT_INVALID_IR   ? INVALID_IR
         : kind <= FAULT_WRONG_HANDLE ? HANDLES
                                      : OTHERS;
}

static bool is_confirmed(const json_t *variant) {
  return g_strcmp0(field_text(variant, "runner"), "confirmed") == 0;
}

// A fault is shown by a variant of the first section that it reaches, confirmed if there is one.
static bool is_better(const json_t *one, const json_t *other) {
  if (!other || section_of(one) != section_of(other))
    return !other || section_of(one) < section_of(other);
  return is_confirmed(one) && !is_confirmed(other);
}

static void offer_variants(json_t *best, const json_t *finding) {
  const json_t *names = field_value(finding, "known_variants");
  const json_t *faults = field_value(finding, "known_faults");
  for (size_t index = 0; index < json_array_size(names); index++) {
    const char *name = json_string_value(json_array_get(names, index));
    json_t *variant = json_array_get(field_value(finding, "variants"), index);
    if (!name || !variant || !is_better(variant, json_object_get(best, name)))
      continue;
    for (size_t number = 0; number < json_array_size(faults); number++)
      if (strcmp(field_text(json_array_get(faults, number), "name"), name) == 0)
        json_object_update(variant, json_array_get(faults, number));
    json_object_set(best, name, variant);
  }
}

// The best variant of each fault, with that fault's fields, by its name.
static json_t *gather(Database *database, GError **error) {
  json_auto_t *rows = query_findings(database, &(FindingFilter){.order = "pattern"}, error);
  json_auto_t *best = json_object();
  for (size_t index = 0; index < json_array_size(rows); index++) {
    const json_t *row = json_array_get(rows, index);
    if (!field_value(row, "known"))
      continue;
    json_auto_t *finding = query_finding(database, field_text(row, "id"), error);
    if (!finding)
      return NULL;
    offer_variants(best, finding);
  }
  return rows ? json_incref(best) : NULL;
}

static void append_cell(GString *page, char *words) {
  g_autoptr(GString) cell = g_string_new(g_strdelimit(words, "\r\n", ' '));
  g_string_replace(cell, "|", "\\|", 0);
  g_string_append_printf(page, " %s |", cell->str);
  g_free(words);
}

static void append_row(GString *page, const json_t *fault) {
  g_autofree char *readings = names_join(field_value(fault, "depends_on"));
  const char *argument = field_text(fault, "argument");
  g_string_append_c(page, '|');
  append_cell(page, g_strdup_printf("[`%s`](../corpus/faults/%s.mlir)",
                                    field_text(fault, "pattern"), field_text(fault, "name")));
  append_cell(page,
              g_strconcat(field_text(fault, "kind"), *readings ? ", by " : "", readings, NULL));
  const char *cause = field_text(fault, "cause"), *upstream = field_text(fault, "upstream");
  append_cell(page,
              upstream ? g_strdup_printf("%s [Upstream](%s)", cause, upstream) : g_strdup(cause));
  append_cell(page, g_strdup(is_confirmed(fault) ? "mlir-runner"
                             : argument          ? argument
                                                 : "Nothing"));
  g_string_append_c(page, '\n');
}

GString *export_faults(Database *database, GError **error) {
  json_auto_t *best = gather(database, error);
  if (!best)
    return NULL;
  g_autoptr(GList) names = NULL;
  const char *name;
  json_t *fault;
  json_object_foreach(best, name, fault)
    names = g_list_insert_sorted(names, (char *)name, (GCompareFunc)strcmp);
  GString *page = g_string_new(introduction);
  for (Section section = 0; section < SECTION_COUNT; section++) {
    g_autoptr(GString) rows = g_string_new(NULL);
    unsigned count = 0;
    for (const GList *item = names; item; item = item->next)
      if (section_of(fault = json_object_get(best, item->data)) == section) {
        append_row(rows, fault);
        count++;
      }
    if (count)
      g_string_append_printf(
          page,
          "\n## %s (%u)\n\n%s\n\n| Pattern | Kind | Cause | Confirmed by |\n|---|---|---|---|\n%s",
          sections[section].title, count, sections[section].note, rows->str);
  }
  return page;
}
