// Rewrites that are one step from a module to another: a pair of files, or an outside tool. A tool
// gets all functions at once. If it fails, the function that its error points at is set aside, or
// else one is found by bisection, and it gets the rest.
#include "verify/rewrite_run.h"

#include "core/error.h"
#include "core/ir.h"
#include "core/tool.h"

enum {
  DEFAULT_TOOL_MILLISECONDS = 10000,
  FRUITFUL_START = 128, // with fewer functions, most of a run is start-up
};

typedef struct {
  RewriteRun *run;
  const char *name;   // `tool:PROGRAM`
  GPtrArray *pending; // of Entry
  unsigned total, failures;
  unsigned doubtful; // so many of the first hold a failure, unless it takes several functions
  unsigned stride;   // how many to send otherwise: about twice as many as lie between two failures
  bool is_proven;    // it has got through some module, so its failures are the functions' doing
} Batch;

static MlirWalkResult add_name(MlirOperation op, void *sum) {
  *(uintptr_t *)sum += (uintptr_t)ir_name(op);
  return MlirWalkResultAdvance;
}

// MLIR's parser simplifies affine expressions anew each time, which is not the tool's doing.
static bool reads_back_as(Session *session, const char *text, const char *expected) {
  MlirOperation module = session_parse_trusted(session, text);
  if (!module.ptr)
    return false;
  g_autofree char *again = ir_op_text(mlirBlockGetFirstOperation(ir_block(module, 0)));
  mlirOperationDestroy(module);
  return strcmp(again, expected) == 0;
}

// Printing is slow, and most functions that differ do so in their ops.
static bool print_the_same(Session *session, MlirOperation before, MlirOperation after) {
  uintptr_t names_before = 0, names_after = 0;
  mlirOperationWalk(before, add_name, &names_before, MlirWalkPostOrder);
  mlirOperationWalk(after, add_name, &names_after, MlirWalkPostOrder);
  if (names_before != names_after)
    return false;
  g_autofree char *old = ir_op_text(before), *new = ir_op_text(after);
  return strcmp(old, new) == 0 || (strstr(old, "affine") && reads_back_as(session, old, new));
}

// If `other` was made from only a part of the module, `originals` has each entry's NamedFunction in
// that part. Callees have no body there, and must have none on either side.
static void judge_against(RewriteRun *run, const GPtrArray *entries, const GArray *originals,
                          MlirOperation other, const char *name) {
  g_autoptr(GArray) functions = functions_collect(other);
  g_autoptr(GHashTable) namesakes = g_hash_table_new(g_str_hash, g_str_equal);
  for (unsigned i = 0; i < functions->len; i++) {
    const NamedFunction *function = &g_array_index(functions, NamedFunction, i);
    g_hash_table_insert(namesakes, function->name, function->op.ptr);
  }
  for (unsigned i = 0; i < entries->len; i++) {
    Entry *entry = entries->pdata[i];
    NamedFunction before = originals ? g_array_index(originals, NamedFunction, i)
                                     : (NamedFunction){entry->result->function, entry->op};
    MlirOperation after = {g_hash_table_lookup(namesakes, before.name)};
    if (run->begins)
      run->begins(run, entry);
    Step step = {STEP_TOOL,
                 name,
                 "",
                 entry->result->function,
                 .before = {before.op, mlirOperationGetParentOperation(before.op)},
                 .after = {after, after.ptr ? mlirOperationGetParentOperation(after) : other}};
    if (!name || !after.ptr || !print_the_same(run->rewriter->session, before.op, after))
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
  judge_against(run, entries, NULL, run->rewriter->other, NULL);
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

void rewrite_forget_tool(Rewriter *rewriter) {
  g_clear_pointer(&rewriter->last_input, g_free);
  if (rewriter->last_output)
    g_string_free(g_steal_pointer(&rewriter->last_output), true);
}

void rewriter_hold_tool(Rewriter *rewriter) {
  if (rewriter->tool && !rewriter->server)
    rewriter->server = tool_server_start(rewriter->tool, REWRITER_HOLDING_MILLISECONDS);
}

void rewriter_release_tool(Rewriter *rewriter) {
  g_clear_pointer(&rewriter->server, tool_server_stop);
  rewrite_forget_tool(rewriter);
}

double rewriter_held_milliseconds(const Rewriter *rewriter) {
  return rewriter->server ? tool_server_milliseconds(rewriter->server) : 0;
}

// A program is often judged several times in a row, on other inputs, and one start serves them all.
static bool run_or_recall(RewriteRun *run, const char *text, ToolRun *attempt, GError **error) {
  Rewriter *rewriter = run->rewriter;
  if (g_strcmp0(text, rewriter->last_input) != 0) {
    unsigned limit = allowed_milliseconds(run);
    if (!(rewriter->server && tool_run_served(rewriter->server, text, limit, attempt)) &&
        !tool_run(rewriter->tool, text, limit, attempt, error))
      return false;
    if (attempt->end != TOOL_SUCCEEDED)
      return true;
    rewrite_forget_tool(rewriter);
    rewriter->last_input = g_strdup(text);
    rewriter->last_output = g_steal_pointer(&attempt->output);
  }
  attempt->output =
      g_string_new_len(rewriter->last_output->str, (gssize)rewriter->last_output->len);
  return true;
}

// Leaves `*output` null if the tool failed or printed no module.
static bool feed(RewriteRun *run, const char *text, ToolRun *attempt, MlirOperation *output,
                 GError **error) {
  if (!run_or_recall(run, text, attempt, error))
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

// A copy of the module with only these functions' bodies.
static MlirOperation cut_part(RewriteRun *run, const GPtrArray *entries) {
  MlirOperation part = mlirOperationClone(run->module);
  g_autoptr(GArray) functions = functions_collect(part);
  for (unsigned i = 0, next = 0; i < functions->len; i++)
    if (next < entries->len && rewrite_index(run, entries->pdata[next]) == i)
      next++;
    else
      function_drop_body(g_array_index(functions, NamedFunction, i).op);
  erase_unused_symbols(part);
  return part;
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

static void pass_over(Batch *batch, unsigned count) {
  g_ptr_array_remove_range(batch->pending, 0, count);
  batch->doubtful -= MIN(batch->doubtful, count);
  batch->stride = MAX(batch->stride, 2 * count);
}

static void set_aside(Batch *batch, unsigned place, const ToolRun *attempt) {
  blame(batch, g_ptr_array_remove_index(batch->pending, place), attempt);
  batch->doubtful = 0;
  unsigned dealt_with = batch->total - batch->pending->len + place;
  batch->stride = 2 * (dealt_with + FRUITFUL_START) / ++batch->failures + 1;
}

// The module has bodies for just these entries, which are the first that are pending.
static bool try_module(Batch *batch, const GPtrArray *entries, MlirOperation module,
                       GError **error) {
  unsigned count = entries->len;
  g_autofree char *text = ir_module_text(module);
  g_auto(ToolRun) attempt = {0};
  MlirOperation output = {NULL};
  if (!feed(batch->run, text, &attempt, &output, error))
    return false;
  if (output.ptr) {
    batch->is_proven = true;
    g_autoptr(GArray) originals = functions_collect(module);
    judge_against(batch->run, entries, originals, output, batch->name);
    mlirOperationDestroy(output);
    pass_over(batch, count);
    return true;
  }
  Entry *suspect =
      attempt.end == TOOL_CRASHED || attempt.end == TOOL_TIMED_OUT
          ? NULL
          : find_suspect(batch->run, attempt.end == TOOL_REFUSED ? text : attempt.output->str,
                         attempt.errors);
  if (!suspect && !prove_tool(batch, error))
    return false;
  unsigned place = 0;
  if (count == 1 || (g_ptr_array_find(batch->pending, suspect, &place) && place < count))
    set_aside(batch, place, &attempt);
  else
    batch->doubtful = count;
  return true;
}

static bool try_first(Batch *batch, unsigned count, GError **error) {
  RewriteRun *run = batch->run;
  g_autoptr(GPtrArray) entries = g_ptr_array_copy(batch->pending, NULL, NULL);
  g_ptr_array_set_size(entries, (int)count);
  if (count == run->entries->len)
    return try_module(batch, entries, run->module, error);
  MlirOperation part = cut_part(run, entries);
  bool has_run = try_module(batch, entries, part, error);
  mlirOperationDestroy(part);
  return has_run;
}

static bool run_batch(Batch *batch, GError **error) {
  batch->stride = batch->total = batch->pending->len;
  while (batch->pending->len) {
    unsigned count = batch->doubtful ? MAX(1, batch->doubtful / 2) : batch->stride;
    if (!try_first(batch, MIN(count, batch->pending->len), error))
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
  g_autoptr(GPtrArray) entries = list_pending(run);
  return run_batch(&(Batch){run, tool_name(run->rewriter->tool), entries}, error);
}
