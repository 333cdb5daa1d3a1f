#include "fuzz/suspect.h"

enum { SOLVER_MILLISECONDS = 2000 };

const RewriteResult *suspect_refutation(const GPtrArray *results) {
  for (unsigned i = 0; results && i < results->len; i++) {
    const RewriteResult *result = g_ptr_array_index(results, i);
    if (result->outcome.verdict == VERDICT_REFUTED)
      return result;
  }
  return NULL;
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
  if (result || (result = suspect_refutation(results)))
    *example =
        counterexample_from_result(result, suspect->program, rewriter_recipe(repeater.rewriter));
  return result;
}
