#include "verify/exhaustion.h"

#include "semantics/terms/float.h"
#include "verify/lowering.h"

enum { MOST_INPUTS = 20, MOST_ASSIGNMENTS = 1 << 20, MOST_WORK = 40 * 1000 * 1000 };

typedef struct {
  Terms *terms;
  Term formula;
  bool is_closed; // each input is a scalar with few values, and each op has one result
  unsigned count;
  InputType types[MOST_INPUTS];
  Wide sizes[MOST_INPUTS], position[MOST_INPUTS], assignments;
  Answer answer;
} Exhaustion;

static bool leaves_a_choice(Term term) {
  return term->kind == TERM_VARIABLE || term->kind > TERM_FLOAT ||
         (term->kind == TERM_FLOAT &&
          (float_operation(term).freedom || float_operation(term).code >= FLOAT_EXPOSE));
}

static Wide value_count(Term input) {
  if (input->width != WIDTH_INTEGER)
    return (Wide)1 << MIN(input->width, 32);
  return input->low < -MOST_ASSIGNMENTS || input->high > MOST_ASSIGNMENTS
             ? MOST_ASSIGNMENTS + 1
             : input->high - input->low + 1;
}

static void note_input(void *data, Term term) {
  Exhaustion *exhaustion = data;
  exhaustion->is_closed &= !leaves_a_choice(term);
  if (term->kind != TERM_INPUT || !exhaustion->is_closed)
    return;
  InputType type = term_input_type(term);
  exhaustion->assignments *= value_count(term);
  exhaustion->is_closed = !term->count && exhaustion->assignments <= MOST_ASSIGNMENTS;
  for (unsigned i = 0; i < exhaustion->count; i++)
    exhaustion->is_closed &= exhaustion->types[i].key != type.key;
  if (exhaustion->is_closed) {
    exhaustion->types[exhaustion->count] = type;
    exhaustion->sizes[exhaustion->count++] = value_count(term);
  }
}

static Bits read_input(void *data, const InputType *type, unsigned count, const Bits *at) {
  (void)count;
  (void)at;
  const Exhaustion *exhaustion = data;
  unsigned i = 0;
  while (exhaustion->types[i].key != type->key)
    i++;
  return (Bits)(exhaustion->position[i] + (type->width == WIDTH_INTEGER ? type->low : 0));
}

static void try_all(void *data) {
  Exhaustion *exhaustion = data;
  Terms *terms = exhaustion->terms;
  term_visit_all(terms, 1, &exhaustion->formula, note_input, exhaustion);
  if (!exhaustion->is_closed)
    return;
  terms->source = read_input;
  terms->source_data = exhaustion;
  terms->looseness = 0;
  do {
    terms_set_variable(terms, 0, 0); // which drops the values of the last assignment
    if (term_evaluate(terms, exhaustion->formula)) {
      exhaustion->answer = ANSWER_SATISFIABLE;
      return;
    }
  } while (position_advance(exhaustion->count, exhaustion->sizes, exhaustion->position));
  exhaustion->answer = terms->looseness ? ANSWER_UNKNOWN : ANSWER_UNSATISFIABLE;
}

Answer exhaustion_check(Terms *terms, Term formula, World *model) {
  Exhaustion exhaustion = {terms, formula, true, .assignments = 1};
  unsigned looseness = terms->looseness;
  terms->fuel = MOST_WORK;
  terms_attempt(terms, try_all, &exhaustion);
  terms->source = NULL;
  terms->looseness = looseness;
  for (unsigned i = 0; exhaustion.answer == ANSWER_SATISFIABLE && i < exhaustion.count; i++)
    world_set(model, &exhaustion.types[i], 0, (Bits[]){0},
              read_input(&exhaustion, &exhaustion.types[i], 0, NULL));
  return exhaustion.answer;
}
