// The programs' ops are moved into one module, each program's symbols under a prefix of their own.
// Results come in the order of the functions, so a count of those says whose they are.
#include "fuzz/batch.h"

#include "core/functions.h"
#include "core/ir.h"
#include "fuzz/tidying.h"

enum { TOOL_MILLISECONDS_PER_CASE = 20 };

typedef struct {
  Case job;
  Program program; // it owns the text
  unsigned functions;
} Member;

struct Batch {
  Examiner *examiner;
  const Target *target;
  MlirModule module;
  GHashTable *tidied; // the names of the functions that the tool did no more than tidy
  Member members[BATCH_SIZE];
  unsigned count;
};

static void fill_anew(Batch *batch) {
  MlirContext context = session_context(batch->examiner->options.plan->session);
  batch->module = mlirModuleCreateEmpty(mlirLocationUnknownGet(context));
  batch->tidied = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  batch->count = 0;
}

static void empty(Batch *batch) {
  for (unsigned i = 0; i < batch->count; i++)
    g_free((char *)batch->members[i].program.text);
  g_hash_table_unref(batch->tidied);
  mlirModuleDestroy(batch->module);
}

Batch *batch_new(Examiner *examiner, const Target *target) {
  Batch *batch = g_new0(Batch, 1);
  batch->examiner = examiner;
  batch->target = target;
  examiner_allow(examiner, REWRITER_HOLDING_MILLISECONDS);
  rewriter_hold_tool(target->rewriter);
  fill_anew(batch);
  return batch;
}

void batch_free(Batch *batch) {
  rewriter_release_tool(batch->target->rewriter);
  empty(batch);
  g_free(batch);
}

unsigned batch_count(const Batch *batch) { return batch->count; }

static char *rename_symbols(const char *text, unsigned number) {
  GString *renamed = g_string_new(NULL);
  for (const char *at; (at = strchr(text, '@'));) {
    const char *name = at + 1 + (at[1] == '"');
    g_string_append_len(renamed, text, name - text);
    g_string_append_printf(renamed, "p%u_", number);
    text = name;
  }
  return g_string_free(g_string_append(renamed, text), false);
}

bool batch_add(Batch *batch, const Case *job) {
  g_autofree char *text = rename_symbols(job->program->text, batch->count);
  MlirOperation module = examiner_admit(batch->examiner, job, text);
  if (!module.ptr)
    return false;
  g_autoptr(GArray) functions = functions_collect(module);
  Member *member = &batch->members[batch->count++];
  *member = (Member){*job, *job->program, functions->len};
  member->program.text = g_strdup(job->program->text);
  member->job.program = &member->program;
  for (MlirOperation op; (op = mlirBlockGetFirstOperation(ir_block(module, 0))).ptr;) {
    mlirOperationRemoveFromParent(op);
    mlirBlockAppendOwnedOperation(mlirModuleGetBody(batch->module), op);
  }
  mlirOperationDestroy(module);
  return true;
}

static void note_judgement(const Step *step, const Outcome *outcome, void *data) {
  Batch *batch = data;
  if (outcome->verdict != VERDICT_REFUTED && step->after.function.ptr &&
      tidying_explains(step->before.function, step->after.function))
    g_hash_table_add(batch->tidied, g_strdup(step->function));
}

static GPtrArray *send(Batch *batch, uint64_t seed, GError **error) {
  Examiner *examiner = batch->examiner;
  g_autoptr(GPtrArray) hints = g_ptr_array_new();
  for (unsigned i = 0; i < batch->count; i++)
    for (unsigned j = 0; j < batch->members[i].functions; j++)
      g_ptr_array_add(hints, &batch->members[i].program.hints);
  const Case *first = &batch->members[0].job;
  RewriteOptions options = {.checker = examiner->checker,
                            .effort = first->effort,
                            .solver_milliseconds = first->solver_milliseconds,
                            .seed = seed,
                            .function_hints = (const InputHints *const *)hints->pdata,
                            .tool_milliseconds = examiner->options.hang_milliseconds +
                                                 TOOL_MILLISECONDS_PER_CASE * batch->count,
                            .observer = {.data = batch},
                            .judged = note_judgement};
  examiner_allow(examiner,
                 (examiner->options.hang_milliseconds + first->solver_milliseconds) * BATCH_SIZE);
  examiner->board->activity = ACTIVITY_CHECKING;
  examiner->board->program[0] = '\0';
  return rewriter_run(batch->target->rewriter, mlirModuleGetOperation(batch->module), &options,
                      error);
}

static GPtrArray *count_results(Batch *batch, const Member *member, void *const *results) {
  GPtrArray *own = g_ptr_array_new();
  for (unsigned i = 0; i < member->functions; i++) {
    RewriteResult *result = results[i];
    result->fired &= !g_hash_table_contains(batch->tidied, result->function);
    examiner_count_result(batch->examiner, &member->job, result);
    g_ptr_array_add(own, result);
  }
  return own;
}

void batch_run(Batch *batch, uint64_t seed, BatchListener listener, void *data) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GPtrArray) results = send(batch, seed, &error);
  for (unsigned i = 0, next = 0; i < batch->count; next += batch->members[i++].functions) {
    Member *member = &batch->members[i];
    member->job.seed = seed;
    g_autoptr(GPtrArray) own = results ? count_results(batch, member, results->pdata + next) : NULL;
    if (!results)
      examiner_count_rejection(batch->examiner, &member->job, error->message);
    listener(i, &member->job, own, data);
  }
  empty(batch);
  fill_anew(batch);
}
