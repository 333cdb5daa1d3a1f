// Rewrites that are one step from a module to another: a pair of files, or an outside tool. A tool
// gets all functions at once. If it fails, the functions that its errors point at are set aside, or
// else the rest are halved, until each failure belongs to one function.
#include "verify/rewrite_run.h"

#include "core/error.h"
#include "core/ir.h"
#include "core/tool.h"

enum { DEFAULT_TOOL_MILLISECONDS = 10000 };

typedef struct {
  RewriteRun *run;
  const char *name; // `tool:PROGRAM`
  bool is_proven;   // it has got through some module, so its failures are the functions' doing
} Batch;

static bool print_the_same(MlirOperation left, MlirOperation right) {
  g_autofree char *left_text = ir_op_text(left), *right_text = ir_op_text(right);
  return strcmp(left_text, right_text) == 0;
}

static void judge_against(RewriteRun *run, const GPtrArray *entries, MlirOperation other,
                          const char *name) {
  g_autoptr(GArray) functions = functions_collect(other);
  g_autoptr(GHashTable) namesakes = g_hash_table_new(g_str_hash, g_str_equal);
  for (unsigned i = 0; i < functions->len; i++) {
    const NamedFunction *function = &g_array_index(functions, NamedFunction, i);
    g_hash_table_insert(namesakes, function->name, function->op.ptr);
  }
  for (unsigned i = 0; i < entries->len; i++) {
    Entry *entry = entries->pdata[i];
    MlirOperation after = {g_hash_table_lookup(namesakes, entry->result->function)};
    if (run->begins)
      run->begins(run, entry);
    Step step = {STEP_TOOL,
                 name,
                 "",
                 entry->result->function,
                 .before = {entry->op, mlirOperationGetParentOperation(entry->op)},
                 .after = {after, after.ptr ? mlirOperationGetParentOperation(after) : other}};
    if (!name || !after.ptr || !print_the_same(entry->op, after))
      rewrite_judge_step(&step, run);
    if (!name)
      entry->result->steps->len = 0;
    rewrite_finish(run, entry);
  }
}

static GPtrArray *list_pending(RewriteRun *run) {
  GPtrArray *entries = g_ptr_array_new();
  for (unsigned i = 0; i < run->entries->len; i++)
    if (!rewrite_entry(run, i)->is_skipped)
      g_ptr_array_add(entries, rewrite_entry(run, i));
  return entries;
}

void rewrite_pair(RewriteRun *run) {
  g_autoptr(GPtrArray) entries = list_pending(run);
  judge_against(run, entries, run->rewriter->other, NULL);
}

static unsigned allowed_milliseconds(const RewriteRun *run) {
  return run->options->tool_milliseconds ? run->options->tool_milliseconds
                                         : DEFAULT_TOOL_MILLISECONDS;
}

static char *describe_failure(const RewriteRun *run, const ToolRun *attempt) {
  g_autofree char *headline = diagnostics_headline(attempt->errors);
  if (attempt->end == TOOL_TIMED_OUT)
    return g_strdup_printf("did not finish within %g s", allowed_milliseconds(run) / 1000.0);
  if (attempt->end == TOOL_SUCCEEDED)
    return g_strdup_printf("printed what cannot be read: %s", headline);
  if (attempt->end == TOOL_REFUSED)
    return g_strdup_printf("failed: %s", *headline ? headline : attempt->how);
  bool is_banner = !*headline || g_str_has_prefix(headline, "PLEASE submit");
  return g_strdup_printf("crashed (%s)%s%s", attempt->how, is_banner ? "" : ": ",
                         is_banner ? "" : headline);
}

// Leaves `*output` null if the tool failed or printed no module.
static bool feed(RewriteRun *run, const char *text, ToolRun *attempt, MlirOperation *output,
                 GError **error) {
  if (!tool_run(run->rewriter->tool, text, allowed_milliseconds(run), attempt, error))
    return false;
  if (attempt->end != TOOL_SUCCEEDED)
    return true;
  g_autoptr(GError) cause = NULL;
  if (attempt->output->len)
    *output = session_parse(run->rewriter->session, attempt->output->str, attempt->output->len,
                            "<output of the tool>", &cause);
  if (!output->ptr) {
    g_free(attempt->errors);
    attempt->errors = g_strdup(cause ? cause->message : "its standard output is empty");
  }
  return true;
}

// Returns what the tool makes of the text, or null with an error.
static MlirOperation insist(RewriteRun *run, const char *text, const char *occasion,
                            GError **error) {
  g_auto(ToolRun) attempt = {0};
  MlirOperation output = {NULL};
  if (feed(run, text, &attempt, &output, error) && !output.ptr) {
    g_autofree char *failure = describe_failure(run, &attempt);
    g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_ENVIRONMENT, "%s`%s` %s", occasion,
                run->rewriter->recipe.tool, failure);
  }
  return output;
}

// A declaration or global of a type that the tool lacks would make it fail on every function.
static void erase_unused_symbols(MlirOperation module) {
  g_autofree char *text = ir_module_text(module);
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GHashTable) unused = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (const char *at = text; (at = strchr(at, '@')); at++) {
    char *name = g_strndup(at + 1, strspn(at + 1, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_$."));
    if (g_hash_table_add(seen, name))
      g_hash_table_add(unused, g_strdup(name));
    else
      g_hash_table_remove(unused, name);
  }
  for (MlirOperation next = mlirBlockGetFirstOperation(ir_block(module, 0)); next.ptr;) {
    MlirOperation op = next;
    next = mlirOperationGetNextInBlock(op);
    bool is_bodiless =
        ir_is(op, "memref.global") || (ir_is(op, "func.func") && !ir_block(op, 0).ptr);
    if (is_bodiless && g_hash_table_contains(unused, ir_symbol_name(op)))
      mlirOperationDestroy(op);
  }
}

// The module with only these functions' bodies. Printed functions are in the order of the entries.
static char *print_part(RewriteRun *run, const GPtrArray *entries) {
  if (entries->len == run->entries->len)
    return ir_module_text(run->module);
  MlirOperation part = mlirOperationClone(run->module);
  g_autoptr(GArray) functions = functions_collect(part);
  for (unsigned i = 0, next = 0; i < functions->len; i++)
    if (next < entries->len && rewrite_index(run, entries->pdata[next]) == i)
      next++;
    else
      function_drop_body(g_array_index(functions, NamedFunction, i).op);
  erase_unused_symbols(part);
  char *text = ir_module_text(part);
  mlirOperationDestroy(part);
  return text;
}

// The function that holds the line of the first error, as `FILE:LINE:COLUMN: error`, or null.
static Entry *find_suspect(const RewriteRun *run, const char *text, const char *errors) {
  g_autoptr(GRegex) place = g_regex_new(":(\\d+):\\d+: error", G_REGEX_RAW, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  if (!g_regex_match(place, errors, 0, &match))
    return NULL;
  g_autofree char *digits = g_match_info_fetch(match, 1);
  const char *header = NULL;
  for (guint64 line = g_ascii_strtoull(digits, NULL, 10); text && line; line--) {
    header = g_str_has_prefix(text, "  func.func ") ? text : header;
    text = (text = strchr(text, '\n')) ? text + 1 : NULL;
  }
  const char *symbol = header ? strchr(header, '@') : NULL;
  g_autofree char *name = symbol ? g_strndup(symbol + 1, strcspn(symbol + 1, "(")) : NULL;
  return name ? rewrite_find(run, name) : NULL;
}

static void blame(Batch *batch, Entry *entry, const ToolRun *attempt) {
  g_autofree char *failure = describe_failure(batch->run, attempt);
  FaultKind kind = attempt->end == TOOL_CRASHED     ? FAULT_CRASH
                   : attempt->end == TOOL_TIMED_OUT ? FAULT_HANG
                                                    : FAULT_NONE;
  entry->result->rejected = !kind;
  rewrite_conclude(batch->run, entry, kind, batch->name, "",
                   g_strconcat("the tool ", failure, NULL));
}

static bool prove_tool(Batch *batch, GError **error) {
  if (batch->is_proven)
    return true;
  MlirOperation output = insist(batch->run, "module {\n}\n", "even on an empty module, ", error);
  if (output.ptr)
    mlirOperationDestroy(output);
  return batch->is_proven = output.ptr;
}

// Takes out of `entries` those that it has dealt with, or moves half of them to `aside`.
static bool try_batch(Batch *batch, GPtrArray *entries, GPtrArray *aside, GError **error) {
  g_autofree char *text = print_part(batch->run, entries);
  g_auto(ToolRun) attempt = {0};
  MlirOperation output = {NULL};
  if (!feed(batch->run, text, &attempt, &output, error))
    return false;
  if (output.ptr) {
    batch->is_proven = true;
    judge_against(batch->run, entries, output, batch->name);
    mlirOperationDestroy(output);
    g_ptr_array_set_size(entries, 0);
    return true;
  }
  Entry *suspect =
      attempt.end == TOOL_CRASHED || attempt.end == TOOL_TIMED_OUT
          ? NULL
          : find_suspect(batch->run, attempt.end == TOOL_REFUSED ? text : attempt.output->str,
                         attempt.errors);
  if (!suspect && !prove_tool(batch, error))
    return false;
  suspect = entries->len == 1 ? entries->pdata[0] : suspect;
  if (suspect && g_ptr_array_remove(entries, suspect)) {
    blame(batch, suspect, &attempt);
    return true;
  }
  for (unsigned i = entries->len / 2; i < entries->len; i++)
    g_ptr_array_add(aside, entries->pdata[i]);
  g_ptr_array_set_size(entries, (int)(entries->len / 2));
  return true;
}

static bool run_batch(Batch *batch, GPtrArray *entries, GError **error) {
  while (entries->len) {
    g_autoptr(GPtrArray) aside = g_ptr_array_new();
    if (!try_batch(batch, entries, aside, error) || !run_batch(batch, aside, error))
      return false;
  }
  return true;
}

static bool rewrite_in_place(RewriteRun *run, GError **error) {
  g_autofree char *text = ir_module_text(run->module);
  MlirOperation output = insist(run, text, "", error);
  if (!output.ptr)
    return false;
  mlirRegionTakeBody(mlirOperationGetRegion(run->module, 0), mlirOperationGetRegion(output, 0));
  while (mlirOperationGetNumAttributes(run->module))
    mlirOperationRemoveAttributeByName(
        run->module, mlirIdentifierStr(mlirOperationGetAttribute(run->module, 0).name));
  for (intptr_t i = 0; i < mlirOperationGetNumAttributes(output); i++) {
    MlirNamedAttribute named = mlirOperationGetAttribute(output, i);
    mlirOperationSetAttributeByName(run->module, mlirIdentifierStr(named.name), named.attribute);
  }
  mlirOperationDestroy(output);
  return true;
}

bool rewrite_tool(RewriteRun *run, GError **error) {
  if (!run->options->checker)
    return rewrite_in_place(run, error);
  g_autofree char *program = g_path_get_basename(run->rewriter->tool[0]);
  g_autofree char *name = g_strconcat("tool:", program, NULL);
  g_autoptr(GPtrArray) entries = list_pending(run);
  return run_batch(&(Batch){run, g_intern_string(name)}, entries, error);
}
