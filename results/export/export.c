#include "results/export/export.h"

#include <string.h>

#include "core/error.h"
#include "results/describe.h"
#include "results/export/stock.h"
#include "results/json.h"
#include "results/known.h"
#include "results/repeat.h"
#include "results/runner/runner.h"

// Stored text must not turn into a command of lit's, or a check of FileCheck's.
static void append_comment(GString *text, const char *words) {
  g_autoptr(GRegex) directive = g_regex_new(
      "(RUN|XFAIL|REQUIRES|UNSUPPORTED|DEFINE|ALLOW_RETRIES|CHECK[-A-Z0-9{}]*)(?=:)|END(?=\\.)", 0,
      0, NULL);
  g_autofree char *harmless = g_regex_replace(directive, words, -1, 0, "\\0 ", 0, NULL);
  g_auto(GStrv) lines = g_strsplit_set(g_strchomp(harmless), "\r\n", -1);
  for (char **line = lines; *line; line++)
    g_string_append_printf(text, "//%s%s\n", **line ? " " : "", *line);
}

static void append_word(GString *command, const char *word) {
  bool is_plain = g_regex_match_simple("^[-\\w.,=/:]+\\z", word, 0, 0);
  g_autofree char *quoted = is_plain ? g_strdup(word) : g_shell_quote(word);
  g_string_append_printf(command, " %s", g_strdelimit(quoted, "\r\n", ' '));
}

// The input of `mlir-assay check`, and its options. A script goes into the input.
static char *write_own_check(const Counterexample *example, Session *session, GString *command) {
  g_auto(Recipe) recipe = {0};
  recipe_from_json(&recipe, example->recipe, NULL);
  g_autofree char *program = program_with_function(session, example->program, NULL);
  char *input = g_strconcat(program, recipe.script, NULL);
  if (recipe.script)
    *recipe.script = '\0';
  g_auto(GStrv) arguments = recipe_to_arguments(&recipe);
  for (char **argument = arguments; *argument; argument++)
    append_word(command, *argument);
  return input;
}

// How to see the fault: with mlir-opt if possible, and else with `mlir-assay check`.
typedef struct {
  Counterexample example;
  StockRoute route;
  GString *options; // quoted, each after a space
  char *tool;
} Showing;

static void showing_clear(Showing *showing) {
  counterexample_clear(&showing->example);
  stock_route_clear(&showing->route);
  g_string_free(showing->options, true);
  g_free(showing->tool);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Showing, showing_clear)

static Showing find_showing(Export *export, bool may_be_stock) {
  Showing showing = {counterexample_from_json(export->finding), .options = g_string_new(NULL)};
  if (may_be_stock)
    showing.route = stock_find_route(export->session, export->catalogue, &showing.example);
  export->needs_assay = !showing.route.option;
  showing.tool = export->needs_assay ? g_strdup("mlir-assay check") : runner_tool_name("mlir-opt");
  if (export->needs_assay)
    showing.route.input = write_own_check(&showing.example, export->session, showing.options);
  else
    append_word(showing.options, showing.route.option);
  return showing;
}

static GString *begin_file(const json_t *finding) {
  g_autofree char *title = describe_title(finding);
  g_autoptr(GString) words = g_string_new(NULL);
  g_string_printf(words, "%s, on MLIR %s:\n%s\n", title, field_text(finding, "mlir_version"),
                  field_text(finding, "message"));
  witness_append_text(words, field_value(finding, "witness"), "  ");
  GString *text = g_string_new(NULL);
  append_comment(text, words->str);
  return g_string_append(text, "//\n");
}

GString *export_reproducer(Export *export, GError **error) {
  (void)error;
  g_auto(Showing) showing = find_showing(export, true);
  GString *text = begin_file(export->finding);
  g_string_append_printf(text, "// RUN: %s %%s%s\n\n%s", showing.tool, showing.options->str,
                         showing.route.input);
  if (showing.route.output) {
    g_string_append(text, "\n// That gives:\n//\n");
    append_comment(text, showing.route.output);
  }
  return text;
}

GString *export_known(Export *export, GError **error) {
  g_auto(Counterexample) example = counterexample_from_json(export->finding);
  if (!example.form || !field_text(example.recipe, "patterns")) {
    g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE,
                "only a reduced finding of --patterns can be listed as known");
    return NULL;
  }
  g_autoptr(GString) options = g_string_new(NULL);
  g_autofree char *program = write_own_check(&example, export->session, options);
  return known_write_case(export->finding, options->str + 1, program);
}

GString *export_runnable(Export *export, GError **error) {
  g_auto(Counterexample) example = counterexample_from_json(export->finding);
  if (!example.witness || !example.before || !example.after || example.kind > FAULT_NEW_POISON) {
    g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE,
                "a %s has no two results to print; export a reproducer instead",
                fault_name(example.kind));
    return NULL;
  }
  g_autofree char *before = program_with_function(export->session, example.program, example.before);
  g_autofree char *after = program_with_function(export->session, example.program, example.after);
  RunnerCase cases[] = {{before, example.witness}, {after, example.witness}};
  g_autofree char *program =
      runner_write_program(export->session, cases, (const char *[]){"before", "after"}, 2, error);
  if (!program) {
    g_prefix_error(error, "this finding cannot be run: ");
    return NULL;
  }
  GString *text = begin_file(export->finding);
  g_string_append(text,
                  "// The calls to @*_opaque.* keep the lowering from folding either side.\n");
  return g_string_append(text, program);
}

// One pattern that matches the function's body and nothing else, in FileCheck's syntax.
static void append_body_pattern(GString *text, const char *function) {
  g_auto(GStrv) lines = g_strsplit(function, "\n", -1);
  for (char **line = lines + 1; *line; line++) {
    g_autoptr(GString) literal = g_string_new(g_strstrip(*line));
    g_string_replace(literal, "{{", "{{[{][{]}}", 0);
    g_string_replace(literal, "[[", "{{\\[}}[", 0);
    g_string_replace(literal, "[[", "[{{\\[}}", 0);
    g_string_append_printf(text, "%s%s", line > lines + 1 ? "{{[[:space:]]+}}" : "", literal->str);
  }
}

// Nobody knows yet what the right output will be, so the test only rules out the wrong one.
GString *export_test(Export *export, GError **error) {
  (void)error;
  bool is_handle = fault_from_name(field_text(export->finding, "kind")) == FAULT_WRONG_HANDLE;
  g_auto(Showing) showing = find_showing(export, !is_handle);
  GString *text = begin_file(export->finding);
  const char *options = showing.options->str;
  if (export->needs_assay) {
    g_string_append_printf(text,
                           "// RUN: mlir-assay check %%s%s --json > %%t || true\n"
                           "// RUN: FileCheck %%s --input-file %%t --implicit-check-not refuted\n"
                           "// CHECK: \"verdict\"\n",
                           options);
  } else {
    g_string_append_printf(text, "// RUN: mlir-opt %%s%s | FileCheck %%s\n// CHECK: func.func\n",
                           options);
    if (!showing.route.fails) {
      g_string_append(text, "// CHECK-NOT: ");
      append_body_pattern(text, showing.route.output);
      g_string_append_c(text, '\n');
    }
  }
  g_string_append_printf(text, "\n%s", showing.route.input);
  return text;
}

static void append_block(GString *text, const char *lead, const char *language, const char *code) {
  g_autoptr(GString) fence = g_string_new("```");
  while (strstr(code, fence->str))
    g_string_append_c(fence, '`');
  g_string_append_printf(text, "\n%s\n\n%s%s\n%s%s%s\n", lead, fence->str, language, code,
                         g_str_has_suffix(code, "\n") ? "" : "\n", fence->str);
}

static void append_prose(GString *text, const char *words) {
  for (; *words; words++) {
    if (strchr("\\`*_<>[]&#@", *words))
      g_string_append_c(text, '\\');
    g_string_append_c(text, *words == '\n' ? ' ' : *words);
  }
}

static void append_footing(GString *text, const json_t *finding) {
  g_autofree char *readings = names_join(field_value(finding, "depends_on"));
  if (*readings)
    g_string_append_printf(text,
                           "\nMLIR's documentation leaves this open: it is a fault only under "
                           "mlir-assay's readings %s.\n",
                           readings);
  if (field_text(finding, "runner_message")) {
    g_string_append_printf(text, "\nOn `mlir-runner`: %s; ", field_text(finding, "runner"));
    append_prose(text, field_text(finding, "runner_message"));
    g_string_append(text, ".\n");
  }
  g_string_append_printf(text, "\nFound by mlir-assay %s on MLIR %s (finding %s).\n",
                         field_text(finding, "assay_version"), field_text(finding, "mlir_version"),
                         field_text(finding, "id"));
}

GString *export_markdown(Export *export, GError **error) {
  (void)error;
  g_auto(Showing) showing = find_showing(export, true);
  const Counterexample *example = &showing.example;
  g_autofree char *title = describe_title(export->finding);
  GString *text = g_string_new("# ");
  append_prose(text, title);
  g_string_append(text, "\n\n");
  append_prose(text, example->message);
  g_string_append_c(text, '\n');
  append_block(text, "With this as `bug.mlir`:", "mlir", showing.route.input);
  g_autofree char *command = g_strconcat(showing.tool, " bug.mlir", showing.options->str, NULL);
  append_block(text, "run:", "sh", command);
  if (showing.route.output || example->after)
    append_block(text, showing.route.output ? "That gives:" : "The faulty step gives:",
                 showing.route.fails ? "text" : "mlir",
                 showing.route.output ? showing.route.output : example->after);
  if (example->witness) {
    g_autoptr(GString) witness = g_string_new(NULL);
    describe_witness(witness, example->witness, false);
    append_block(text, "These inputs tell the two apart:", "text", witness->str);
  }
  append_footing(text, export->finding);
  return text;
}
