#include "verify/rewrite_run.h"

RewriteResult *rewrite_result_new(char *function) {
  RewriteResult *result = g_new0(RewriteResult, 1);
  result->function = function;
  result->steps = g_array_new(false, false, sizeof(FiredStep));
  result->losses = g_array_new(false, false, sizeof(LostHandle));
  return result;
}

void rewrite_result_free(RewriteResult *result) {
  if (!result)
    return;
  outcome_clear(&result->outcome);
  g_free(result->function);
  g_free(result->before);
  g_free(result->after);
  g_array_unref(result->steps);
  g_array_unref(result->losses);
  g_free(result);
}

static json_t *text_to_json(const char *text) {
  g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
  return valid ? json_string(valid) : json_null();
}

static json_t *steps_to_json(const GArray *steps) {
  json_t *array = json_array();
  for (unsigned i = 0; i < steps->len; i++) {
    const FiredStep *step = &g_array_index(steps, FiredStep, i);
    const char *verdict = step->verdict == VERDICT_UNCHANGED ? NULL : verdict_name(step->verdict);
    json_array_append_new(array,
                          json_pack("{s:o, s:o, s:s?}", "name", text_to_json(step->name), "root_op",
                                    text_to_json(step->root), "verdict", verdict));
  }
  return array;
}

static json_t *losses_to_json(const GArray *losses) {
  json_t *array = json_array();
  for (unsigned i = 0; i < losses->len; i++) {
    const LostHandle *loss = &g_array_index(losses, LostHandle, i);
    json_array_append_new(array,
                          json_pack("{s:o, s:o, s:o}", "pattern", text_to_json(loss->pattern), "op",
                                    text_to_json(loss->op), "reason", text_to_json(loss->reason)));
  }
  return array;
}

json_t *rewrite_result_to_json(const RewriteResult *result) {
  json_t *object = json_pack("{s:o}", "function", text_to_json(result->function));
  json_object_update_new(object, outcome_to_json(&result->outcome));
  if (result->pattern || result->outcome.verdict == VERDICT_REFUTED) {
    json_object_set_new(object, "pattern", text_to_json(result->pattern));
    json_object_set_new(object, "root_op", text_to_json(result->root_op));
  }
  if (result->step != result->pattern)
    json_object_set_new(object, "step", text_to_json(result->step));
  if (result->before)
    json_object_set_new(object, "before", text_to_json(result->before));
  if (result->after)
    json_object_set_new(object, "after", text_to_json(result->after));
  if (result->rejected)
    json_object_set_new(object, "rejected", json_true());
  json_object_set_new(object, "steps", steps_to_json(result->steps));
  json_object_set_new(object, "lost_handles", losses_to_json(result->losses));
  json_object_set_new(object, "uncompared_handles",
                      json_integer(result->outcome.uncompared_handles));
  return object;
}

json_t *rewrite_result_pack(const RewriteResult *result) {
  const Outcome *outcome = &result->outcome;
  json_t *object = rewrite_result_to_json(result), *codes = json_array();
  for (unsigned i = 0; i < result->steps->len; i++) {
    const FiredStep *step = &g_array_index(result->steps, FiredStep, i);
    json_array_append_new(codes, json_integer(step->kind << 8 | step->verdict));
  }
  json_object_set_new(object, "codes",
                      json_pack("[i,i,I,I,i,i,b,b,o]", outcome->verdict, outcome->kind,
                                (json_int_t)outcome->assumes, (json_int_t)outcome->depends_on,
                                outcome->defined_inputs, outcome->faulty_move, result->fired,
                                result->compared, codes));
  return object;
}

static const char *text_at(const json_t *object, const char *key) {
  return json_string_value(json_object_get(object, key));
}

static const char *name_at(const json_t *object, const char *key) {
  return g_intern_string(text_at(object, key));
}

static void unpack_lists(RewriteResult *result, const json_t *object, const json_t *codes) {
  size_t index;
  const json_t *item;
  result->steps->len = result->losses->len = 0;
  json_array_foreach(json_object_get(object, "steps"), index, item) {
    json_int_t code = json_integer_value(json_array_get(codes, index));
    FiredStep step = {code >> 8, name_at(item, "name"), name_at(item, "root_op"), code & 0xff};
    g_array_append_val(result->steps, step);
  }
  json_array_foreach(json_object_get(object, "lost_handles"), index, item) {
    LostHandle loss = {name_at(item, "pattern"), name_at(item, "op"), name_at(item, "reason")};
    g_array_append_val(result->losses, loss);
  }
}

void rewrite_result_unpack(RewriteResult *result, const json_t *object) {
  Outcome *outcome = &result->outcome;
  outcome_clear(outcome);
  json_int_t assumes = 0, depends_on = 0;
  int fired = 0, compared = 0;
  json_t *codes = NULL, *witness = json_object_get(object, "witness");
  json_unpack(json_object_get(object, "codes"), "[i,i,I,I,i,i,b,b,o]", &outcome->verdict,
              &outcome->kind, &assumes, &depends_on, &outcome->defined_inputs,
              &outcome->faulty_move, &fired, &compared, &codes);
  outcome->assumes = assumes;
  outcome->depends_on = depends_on;
  outcome->message = g_strdup(text_at(object, "message"));
  outcome->witness = json_is_object(witness) ? json_incref(witness) : NULL;
  outcome->uncompared_handles = json_integer_value(json_object_get(object, "uncompared_handles"));
  result->fired = fired;
  result->compared = compared;
  result->rejected = json_object_get(object, "rejected");
  result->pattern = name_at(object, "pattern");
  result->root_op = name_at(object, "root_op");
  result->step = text_at(object, "step") ? name_at(object, "step") : result->pattern;
  g_free(result->before);
  g_free(result->after);
  result->before = g_strdup(text_at(object, "before"));
  result->after = g_strdup(text_at(object, "after"));
  unpack_lists(result, object, codes);
}
