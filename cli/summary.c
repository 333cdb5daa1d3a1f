// What matters most comes last, where a terminal leaves it in view: the findings.
#include "cli/summary.h"

#include <stdio.h>

#include "cli/progress.h"
#include "cli/stored.h"
#include "results/describe.h"
#include "results/json.h"
#include "results/known.h"
#include "results/query.h"

enum { WIDTH = 100, MOST_REMARKS = 5, MOST_IN_FULL = 2 };

static void print_names(const json_t *summary, const char *key, const char *title) {
  const json_t *names = json_object_get(summary, key);
  size_t count = json_array_size(names), column = WIDTH;
  if (!count)
    return;
  printf("\n%s (%zu):", title, count);
  for (size_t i = 0; i < count; i++) {
    const char *name = json_string_value(json_array_get(names, i));
    if (column + 1 + strlen(name) > WIDTH)
      column = printf("\n ") - 1;
    column += printf(" %s", name);
  }
  putchar('\n');
}

static void print_remarks(const json_t *summary, const char *key, const char *title) {
  const json_t *remarks = json_object_get(summary, key);
  size_t count = json_array_size(remarks);
  if (count)
    printf("\n%s:\n", title);
  for (size_t i = 0; i < MIN(count, MOST_REMARKS); i++) {
    const json_t *remark = json_array_get(remarks, i);
    printf("  %8lld  ", field_integer(remark, "count"));
    if (field_text(remark, "message"))
      puts(field_text(remark, "message"));
    else
      printf("%s lost %s: %s\n", field_text(remark, "pattern"), field_text(remark, "op"),
             field_text(remark, "reason"));
  }
  if (count > MOST_REMARKS)
    printf("  %8s  and others, which --json lists\n", "");
}

void summary_print_own_faults(const json_t *summary) {
  print_remarks(summary, "own_faults",
                "Faults of mlir-assay, not of a pattern (--json has a program for each)");
}

static const json_t *find_by_id(const json_t *findings, const char *id) {
  for (size_t i = 0; i < json_array_size(findings); i++)
    if (strcmp(field_text(json_array_get(findings, i), "id"), id) == 0)
      return json_array_get(findings, i);
  return NULL;
}

static void print_in_full(Database *database, const char *id) {
  json_auto_t *finding = query_finding(database, id, NULL);
  if (!finding)
    return;
  g_autofree char *title = describe_title(finding);
  g_autoptr(GString) text = g_string_new(NULL);
  // The news is in the first variant that is not a known fault.
  const json_t *names = field_value(finding, "known_variants");
  for (size_t index = json_array_size(names); index > 0; index--)
    if (json_is_null(json_array_get(names, index - 1)))
      json_object_update(finding, json_array_get(field_value(finding, "variants"), index - 1));
  describe_variant(text, finding, stored_wants_colour());
  if (field_value(finding, "known"))
    describe_known(g_string_append_c(text, '\n'), finding);
  printf("\n== %s  %s\n%s", id, title, text->str);
}

static void append_line(GString *lines, const json_t *row, const json_t *hit) {
  g_autofree char *title = describe_title(row);
  g_autofree char *readings = names_join(field_value(row, "depends_on"));
  bool is_new = json_is_true(json_object_get(hit, "news"));
  g_string_append_printf(lines, "  %s  %-5s  %8lld  %s", field_text(row, "id"),
                         is_new               ? "new"
                         : known_is_same(row) ? "known"
                                              : "seen",
                         field_integer(hit, "hits"), title);
  g_string_append_printf(lines, *readings ? " (depends on %s)\n" : "%s\n", readings);
}

void summary_print_findings(const json_t *summary, Database *database) {
  const json_t *hits = json_object_get(summary, "findings");
  if (!json_array_size(hits))
    return;
  json_auto_t *gravest_first = query_findings(database, &(FindingFilter){0}, NULL);
  g_autoptr(GString) lines = g_string_new(NULL);
  size_t raw = 0;
  bool any_new = field_integer(summary, "unknown_findings") > 0;
  for (size_t i = 0, shown = 0; i < json_array_size(gravest_first); i++) {
    const json_t *row = json_array_get(gravest_first, i);
    const json_t *hit = find_by_id(hits, field_text(row, "id"));
    if (!hit)
      continue;
    append_line(lines, row, hit);
    raw += !field_value(row, "op_count");
    if ((!any_new || json_is_true(json_object_get(hit, "news"))) && shown++ < MOST_IN_FULL)
      print_in_full(database, field_text(row, "id"));
  }
  g_autofree char *path = g_shell_quote(database_path(database));
  bool is_default = strcmp(database_path(database), DATABASE_DEFAULT_PATH) == 0;
  printf("\n  %-12s  %-5s  %8s  FINDING\n%s\n`mlir-assay show ID%s%s` prints one in full.\n", "ID",
         "", "HITS", lines->str, is_default ? "" : " --db ", is_default ? "" : path);
  if (raw)
    printf("%zu of them %s not reduced yet, which `mlir-assay replay` makes up for.\n", raw,
           raw == 1 ? "is" : "are");
}

static void print_totals(const json_t *summary) {
  g_autofree char *time = duration_to_text(json_number_value(json_object_get(summary, "seconds")));
  double cpu = json_number_value(json_object_get(summary, "cpu_seconds"));
  json_int_t checked = field_integer(summary, "cases_checked");
  printf("\n%s %lld of %lld cases in %s (%.0f a CPU second); %lld proved, %lld given to Z3.\n",
         json_is_true(json_object_get(summary, "interrupted")) ? "Interrupted. Checked" : "Checked",
         checked, field_integer(summary, "cases"), time, (double)checked / cpu,
         field_integer(summary, "cases_proved"), field_integer(summary, "cases_solved"));
  if (field_integer(summary, "patterns_total"))
    printf("%lld of %lld patterns fired. ", field_integer(summary, "patterns_fired"),
           field_integer(summary, "patterns_total"));
  size_t findings = json_array_size(json_object_get(summary, "findings"));
  printf("%zu finding%s, %lld new, %lld known in MLIR.%s\n", findings, findings == 1 ? "" : "s",
         field_integer(summary, "new_findings"), field_integer(summary, "known_findings"),
         checked || findings ? "" : " Nothing was checked, so that says nothing.");
}

void summary_print_campaign(const json_t *summary, Database *database) {
  print_names(summary, "out_of_reach",
              "Patterns on ops that the generator does not write; --corpus can supply some");
  print_names(summary, "never_fired", "Patterns that never fired");
  print_names(summary, "never_changed", "Rewrites that never changed a program");
  print_remarks(summary, "lost_handles", "Handles that were lost, which is no fault");
  print_remarks(
      summary, "other_faults",
      "Faults of MLIR's folders met on the way; `--patterns canonicalization` records them");
  print_remarks(summary, "unsupported", "Cases that could not be checked");
  print_remarks(summary, "rejected", "Cases that the rewrite refused");
  print_remarks(summary, "invalid_programs",
                "Generated programs that did not verify, by our fault");
  summary_print_own_faults(summary);
  summary_print_findings(summary, database);
  print_totals(summary);
}
