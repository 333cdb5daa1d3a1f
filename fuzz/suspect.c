#include "fuzz/suspect.h"

#include "results/exposure.h"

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

bool suspect_may_be_echo(const Counterexample *example) {
  FaultKind kind = example->kind;
  return (kind == FAULT_WRONG_MEMORY || kind == FAULT_WRONG_CALL || kind == FAULT_WRONG_HANDLE ||
          kind == FAULT_NEW_UB || kind == FAULT_NEW_POISON) &&
         example->root_op && *example->root_op;
}

bool suspect_trace_back(Session *session, Catalogue *catalogue, Counterexample *example) {
  g_autofree char *program =
      suspect_may_be_echo(example) && example->before ? exposure_of_root(session, example) : NULL;
  g_auto(Repeater) repeater = {0};
  Counterexample anything = {.kind = FAULT_INVALID_IR}; // which needs only one run
  if (!program || !repeater_start(&repeater, session, catalogue, example->recipe, &anything, NULL))
    return false;
  repeater.hang_milliseconds = REPEAT_HANG_MILLISECONDS;
  g_autoptr(GPtrArray) results = repeater_run_text(&repeater, program, example->witness, NULL);
  const RewriteResult *result = suspect_refutation(results);
  if (!result || g_strcmp0(result->pattern, example->pattern) != 0 ||
      result->outcome.kind == example->kind ||
      (result->outcome.kind > FAULT_WRONG_SHAPE && result->outcome.kind != FAULT_NEW_POISON))
    return false;
  counterexample_clear(example);
  *example = counterexample_from_result(result, program, rewriter_recipe(repeater.rewriter));
  return true;
}

bool suspect_confirm(Session *session, Catalogue *catalogue, const Counterexample *suspect,
                     unsigned hang_milliseconds, Counterexample *example) {
  g_auto(Repeater) repeater = {0};
  if (!suspect->program ||
      !repeater_start(&repeater, session, catalogue, suspect->recipe, suspect, NULL))
    return false;
  // Copying a function that has grown without end takes long, and is no hang of MLIR's.
  repeater.hang_milliseconds = suspect->kind == FAULT_NO_CONVERGENCE ? 0 : hang_milliseconds;
  repeater.solver_milliseconds = SOLVER_MILLISECONDS;
  g_autoptr(GPtrArray) results =
      repeater_run_text(&repeater, suspect->program, suspect->witness, NULL);
  const RewriteResult *result = repeater_find(&repeater, results);
  if (!result && !(result = suspect_refutation(results)))
    return false;
  *example =
      counterexample_from_result(result, suspect->program, rewriter_recipe(repeater.rewriter));
  suspect_trace_back(session, catalogue, example);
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
