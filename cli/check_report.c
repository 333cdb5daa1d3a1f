// A function takes one line unless it is refuted. Then come the step to blame, the function before
// and after that step, and the inputs that tell them apart.
#include "cli/check_report.h"

#include <stdio.h>
#include <string.h>

static const char *text_of(const json_t *object, const char *key) {
  const char *text = json_string_value(json_object_get(object, key));
  return text ? text : "";
}

static void append_names(GString *text, const char *before, const json_t *names,
                         const char *after) {
  for (size_t i = 0; i < json_array_size(names); i++)
    g_string_append_printf(text, "%s%s", i ? ", " : before,
                           json_string_value(json_array_get(names, i)));
  g_string_append(text, json_array_size(names) ? after : "");
}

// Lines that the other side lacks are marked. Values are renumbered from one side to the next, so
// their names do not count.
static void append_program(GString *text, const char *title, const char *program, const char *other,
                           char mark) {
  if (!*program)
    return;
  // Unless it is raw, every match checks the rest of the text for UTF-8.
  g_autoptr(GRegex) name = g_regex_new("%[\\w$.-]+", G_REGEX_RAW, 0, NULL);
  g_autofree char *plain = g_regex_replace_literal(name, program, -1, 0, "%", 0, NULL);
  g_autofree char *other_plain = g_regex_replace_literal(name, other, -1, 0, "%", 0, NULL);
  g_auto(GStrv) lines = g_strsplit_set(program, "\n", -1);
  g_auto(GStrv) plain_lines = g_strsplit_set(plain, "\n", -1);
  g_auto(GStrv) other_lines = g_strsplit_set(other_plain, "\n", -1);
  g_autoptr(GHashTable) unmatched = g_hash_table_new(g_str_hash, g_str_equal);
  for (char **line = other_lines; *line; line++)
    g_hash_table_insert(
        unmatched, *line,
        GSIZE_TO_POINTER(GPOINTER_TO_SIZE(g_hash_table_lookup(unmatched, *line)) + 1));
  g_string_append_printf(text, "  %s:\n", title);
  for (size_t i = 0; lines[i] && *lines[i]; i++) {
    size_t left = GPOINTER_TO_SIZE(g_hash_table_lookup(unmatched, plain_lines[i]));
    if (left)
      g_hash_table_insert(unmatched, plain_lines[i], GSIZE_TO_POINTER(left - 1));
    g_string_append_printf(text, "  %c %s\n", left || !*other ? ' ' : mark, lines[i]);
  }
}

static void append_blame(GString *text, const json_t *result) {
  if (*text_of(result, "pattern"))
    g_string_append_printf(text, " in %s", text_of(result, "pattern"));
  if (*text_of(result, "step"))
    g_string_append_printf(text, ", after %s", text_of(result, "step"));
  else if (*text_of(result, "root_op") &&
           !strstr(text_of(result, "pattern"), text_of(result, "root_op")))
    g_string_append_printf(text, " on %s", text_of(result, "root_op"));
}

static void append_refutation(GString *text, const json_t *result) {
  g_string_append_printf(text, ": %s", text_of(result, "kind"));
  append_blame(text, result);
  g_string_append_printf(text, "\n  %s\n", text_of(result, "message"));
  append_program(text, "before", text_of(result, "before"), text_of(result, "after"), '-');
  append_program(text, "after", text_of(result, "after"), text_of(result, "before"), '+');
  const json_t *witness = json_object_get(result, "witness");
  if (json_is_object(witness)) {
    g_string_append(text, "  witness:\n");
    witness_append_text(text, witness, "    ");
  }
  append_names(text, "  depends on: ", json_object_get(result, "depends_on"), "\n");
}

static void append_counts(GString *text, const json_t *result) {
  size_t steps = json_array_size(json_object_get(result, "steps"));
  size_t lost = json_array_size(json_object_get(result, "lost_handles"));
  json_int_t uncompared = json_integer_value(json_object_get(result, "uncompared_handles"));
  if (!steps || strcmp(text_of(result, "verdict"), "unchanged") == 0)
    return;
  g_string_append_printf(text, " (%zu step%s", steps, steps == 1 ? "" : "s");
  if (lost)
    g_string_append_printf(text, ", %zu handle%s lost", lost, lost == 1 ? "" : "s");
  if (uncompared)
    g_string_append_printf(text, ", %lld handle%s not compared", uncompared,
                           uncompared == 1 ? "" : "s");
  g_string_append_c(text, ')');
}

static void append_details(GString *text, const json_t *result) {
  size_t index;
  const json_t *item;
  json_array_foreach(json_object_get(result, "steps"), index, item)
    g_string_append_printf(text, "  step %zu: %s%s%s: %s\n", index + 1, text_of(item, "name"),
                           *text_of(item, "root_op") ? " on " : "", text_of(item, "root_op"),
                           *text_of(item, "verdict") ? text_of(item, "verdict")
                                                     : "not judged by itself");
  json_array_foreach(json_object_get(result, "lost_handles"), index, item)
    g_string_append_printf(text, "  %s lost the handle of %s: %s\n", text_of(item, "pattern"),
                           text_of(item, "op"), text_of(item, "reason"));
}

static void print_function(const CheckReport *report, const json_t *result, Verdict verdict) {
  g_autoptr(GString) text = g_string_new(NULL);
  g_string_append_printf(text, "%s:%lld: @%s", text_of(result, "file"),
                         json_integer_value(json_object_get(result, "line")),
                         text_of(result, "function"));
  if (*text_of(result, "run"))
    g_string_append_printf(text, " [%s]", text_of(result, "run"));
  g_string_append_printf(text, ": %s", verdict_name(verdict));
  if (verdict == VERDICT_REFUTED) {
    append_refutation(text, result);
  } else {
    append_blame(text, result);
    append_counts(text, result);
    if (verdict > VERDICT_PROVED)
      g_string_append_printf(text, ": %s", text_of(result, "message"));
    if (verdict == VERDICT_PROVED || verdict == VERDICT_BOUNDED)
      append_names(text, "; assumes ", json_object_get(result, "assumes"), "");
    g_string_append_c(text, '\n');
  }
  if (report->is_verbose)
    append_details(text, result);
  fputs(text->str, stdout);
}

void check_report_function(CheckReport *report, json_t *result) {
  Verdict verdict = VERDICT_UNCHANGED;
  while (verdict < VERDICT_REFUTED &&
         strcmp(verdict_name(verdict), text_of(result, "verdict")) != 0)
    verdict++;
  report->verdicts[verdict]++;
  if (json_object_get(result, "rejected") && report->rejections++ == 0)
    report->first_rejection = g_strdup(text_of(result, "message"));
  if (report->as_json)
    command_print_json(json_incref(result));
  else if (!report->is_suite || report->is_verbose || verdict > VERDICT_PROVED)
    print_function(report, result, verdict);
}

void check_report_failure(CheckReport *report, CheckPlace place, const char *message,
                          bool is_diagnostic) {
  report->failures++;
  fflush(stdout);
  if (is_diagnostic)
    fprintf(stderr, "%s\n", message);
  else
    fprintf(stderr, "%s:%u:1: error: %s\n", place.file, place.line, message);
}

static void print_summary(const CheckReport *report, unsigned total) {
  FILE *stream = report->as_json ? stderr : stdout;
  fprintf(stream, "%u function%s", total, total == 1 ? "" : "s");
  const char *separator = ": ";
  for (int verdict = VERDICT_REFUTED; verdict >= 0; verdict--)
    if (report->verdicts[verdict]) {
      fprintf(stream, "%s%u %s", separator, report->verdicts[verdict], verdict_name(verdict));
      separator = ", ";
    }
  if (report->rejections)
    fprintf(stream, "; the tool rejected %u", report->rejections);
  if (report->failures)
    fprintf(stream, "; %u chunk%s could not be checked", report->failures,
            report->failures == 1 ? "" : "s");
  fputc('\n', stream);
}

Status check_report_finish(CheckReport *report) {
  g_autofree char *rejection = g_steal_pointer(&report->first_rejection);
  const unsigned *counts = report->verdicts;
  unsigned total = 0;
  for (int verdict = 0; verdict <= VERDICT_REFUTED; verdict++)
    total += counts[verdict];
  if (report->is_suite || (total && total + report->failures > 1 && !report->as_json))
    print_summary(report, total);
  fflush(stdout);
  if (counts[VERDICT_REFUTED])
    return STATUS_REFUTED;
  if (total == 0 && !report->failures)
    return command_fail_usage("found no function with a body to check");
  if (total && report->rejections == total)
    return command_fail_usage("every function was rejected; %s", rejection);
  if (report->failures && (!report->is_suite || total == 0))
    return STATUS_BAD_INPUT;
  return report->failures || counts[VERDICT_VACUOUS] || counts[VERDICT_TESTED] ||
                 counts[VERDICT_UNSUPPORTED]
             ? STATUS_UNDECIDED
             : STATUS_FINE;
}
