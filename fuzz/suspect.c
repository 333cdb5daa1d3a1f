#include "fuzz/suspect.h"

#include "core/ir.h"

enum { SOLVER_MILLISECONDS = 2000 };

const RewriteResult *suspect_refutation(const GPtrArray *results) {
  for (unsigned i = 0; results && i < results->len; i++) {
    const RewriteResult *result = g_ptr_array_index(results, i);
    if (result->outcome.verdict == VERDICT_REFUTED)
      return result;
  }
  return NULL;
}

char *suspect_title(FaultKind kind, const char *pattern) {
  return g_strdup_printf("%s in %s", fault_name(kind), pattern);
}

Entry *suspect_post(Board *board, EntryKind kind, FindingId id, const Counterexample *example) {
  json_auto_t *object = counterexample_to_json(example);
  g_autofree char *text = json_dumps(object, JSON_COMPACT);
  return board_add(board, kind, id.text, text, text ? strlen(text) : 0);
}

Counterexample suspect_read(const Entry *entry) {
  json_auto_t *object = json_loadb(entry_payload(entry), entry->payload_size, 0, NULL);
  return counterexample_from_json(object);
}

static void return_results_of(MlirOperation function, const char *root) {
  MlirOperation end = mlirBlockGetTerminator(ir_block(function, 0));
  if (!ir_is(end, "func.return"))
    return;
  g_autoptr(GArray) values = g_array_new(false, false, sizeof(MlirValue));
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(end); i++)
    g_array_append_vals(values, (MlirValue[]){mlirOperationGetOperand(end, i)}, 1);
  IR_FOR_EACH_OP(op, ir_block(function, 0)) {
    for (intptr_t i = 0; ir_is(op, root) && i < mlirOperationGetNumResults(op); i++)
      g_array_append_vals(values, (MlirValue[]){mlirOperationGetResult(op, i)}, 1);
  }
  mlirOperationSetOperands(end, values->len, (MlirValue *)values->data);
  intptr_t count = mlirBlockGetNumArguments(ir_block(function, 0));
  g_autofree MlirType *types = g_new(MlirType, count + values->len + 1);
  for (intptr_t i = 0; i < count + values->len; i++)
    types[i] = mlirValueGetType(i < count ? mlirBlockGetArgument(ir_block(function, 0), i)
                                          : g_array_index(values, MlirValue, i - count));
  MlirType type = mlirFunctionTypeGet(mlirOperationGetContext(function), count, types, values->len,
                                      types + count);
  mlirOperationSetAttributeByName(function, ir_string("function_type"), mlirTypeAttrGet(type));
}

// The program just before the faulty step, with the results of the step's root op returned too.
static char *expose_root(Session *session, const Counterexample *example) {
  g_autofree char *text = program_with_function(session, example->program, example->before);
  MlirOperation module = session_parse(session, text, strlen(text), "exposed.mlir", NULL);
  if (!module.ptr)
    return NULL;
  return_results_of(mlirBlockGetFirstOperation(ir_block(module, 0)), example->root_op);
  char *exposed = ir_module_text(module);
  mlirOperationDestroy(module);
  return exposed;
}

bool suspect_may_be_echo(FaultKind kind) {
  return kind == FAULT_WRONG_MEMORY || kind == FAULT_WRONG_CALL || kind == FAULT_WRONG_HANDLE;
}

static void trace_back(Repeater *repeater, Counterexample *example) {
  if (!suspect_may_be_echo(example->kind) || !example->before || !example->root_op ||
      !*example->root_op)
    return;
  g_autofree char *program = expose_root(repeater->session, example);
  g_autoptr(GPtrArray) results =
      program ? repeater_run_text(repeater, program, example->witness, NULL) : NULL;
  const RewriteResult *result = suspect_refutation(results);
  if (!result || g_strcmp0(result->pattern, example->pattern) != 0 ||
      (result->outcome.kind > FAULT_WRONG_SHAPE && result->outcome.kind != FAULT_NEW_POISON))
    return;
  counterexample_clear(example);
  *example = counterexample_from_result(result, program, rewriter_recipe(repeater->rewriter));
}

bool suspect_confirm(Session *session, Catalogue *catalogue, const Counterexample *suspect,
                     unsigned hang_milliseconds, Counterexample *example) {
  g_auto(Repeater) repeater = {0};
  if (!suspect->program ||
      !repeater_start(&repeater, session, catalogue, suspect->recipe, suspect, NULL))
    return false;
  repeater.hang_milliseconds = hang_milliseconds;
  repeater.solver_milliseconds = SOLVER_MILLISECONDS;
  g_autoptr(GPtrArray) results =
      repeater_run_text(&repeater, suspect->program, suspect->witness, NULL);
  const RewriteResult *result = repeater_find(&repeater, results);
  if (!result && !(result = suspect_refutation(results)))
    return false;
  *example =
      counterexample_from_result(result, suspect->program, rewriter_recipe(repeater.rewriter));
  repeater.sought = &(Counterexample){.kind = FAULT_CRASH}; // one run is enough
  trace_back(&repeater, example);
  return true;
}

bool suspect_blame_folder(Session *session, Catalogue *catalogue, Counterexample *example) {
  if (!example->form || !g_str_has_prefix(example->pattern, "pass:"))
    return false;
  // Naming any one folder gives the driver with no patterns.
  json_auto_t *recipe = recipe_to_json(&(Recipe){.patterns = "fold:arith.constant"});
  g_auto(Repeater) repeater = {0};
  if (!repeater_start(&repeater, session, catalogue, recipe, example, NULL))
    return false;
  repeater.hang_milliseconds = REPEAT_HANG_MILLISECONDS;
  g_autoptr(GPtrArray) results =
      repeater_run_text(&repeater, example->program, example->witness, NULL);
  const RewriteResult *result = suspect_refutation(results);
  if (!result || !g_str_has_prefix(result->pattern, "fold:") ||
      result->outcome.kind != example->kind ||
      g_strcmp0(result->outcome.message, example->message) != 0)
    return false;
  Counterexample folded = counterexample_from_result(
      result, example->program, &(Recipe){.patterns = (char *)result->pattern});
  counterexample_clear(example);
  *example = folded;
  return true;
}
