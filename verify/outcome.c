#include "verify/outcome.h"

void outcome_clear(Outcome *outcome) {
  g_free(outcome->message);
  json_decref(outcome->witness);
  *outcome = (Outcome){0};
}

const char *verdict_name(Verdict verdict) {
  static const char *const names[] = {
      [VERDICT_UNCHANGED] = "unchanged", [VERDICT_PROVED] = "proved",
      [VERDICT_BOUNDED] = "bounded",     [VERDICT_VACUOUS] = "vacuous",
      [VERDICT_TESTED] = "tested",       [VERDICT_UNSUPPORTED] = "unsupported",
      [VERDICT_REFUTED] = "refuted",
  };
  return names[verdict];
}

json_t *outcome_to_json(const Outcome *outcome) {
  g_autofree char *message = g_utf8_make_valid(outcome->message ? outcome->message : "", -1);
  json_t *object = json_pack("{s:s, s:o, s:s}", "verdict", verdict_name(outcome->verdict),
                             "assumes", readings_to_json(outcome->assumes), "message", message);
  if (outcome->verdict == VERDICT_TESTED)
    json_object_set_new(object, "inputs", json_integer(outcome->defined_inputs));
  if (outcome->verdict == VERDICT_REFUTED) {
    json_object_set_new(object, "kind", json_string(fault_name(outcome->kind)));
    json_object_set(object, "witness", outcome->witness ? outcome->witness : json_null());
    json_object_set_new(object, "depends_on", readings_to_json(outcome->depends_on));
  }
  return object;
}
