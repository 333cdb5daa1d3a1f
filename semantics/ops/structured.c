// A linalg op with all its iterations at once. The body runs a single time, over index variables.
// Where iterations share an output element, that element is a state: a reduction if the body
// combines it with something in an associative way, and otherwise a fold in row-major order.
#include "semantics/ops/structured.h"

#include "semantics/memory.h"

typedef struct {
  const Structured *structured;
  Domain domain;
  unsigned *reduced; // for each output, the loops that its map leaves out
  Scalar *starts, *states, *yielded;
  bool has_states;
  uint64_t state_slots;
} Nest;

static bool find_reduced(Nest *nest) {
  const Structured *structured = nest->structured;
  MlirBlock block = ir_block(structured->op->op, 0);
  bool is_uniform = true, reads_outputs = false;
  for (unsigned out = 0; out < structured->output_count; out++) {
    MlirAffineMap map = structured->maps[structured->input_count + out];
    nest->reduced[out] = (1U << structured->rank) - 1;
    for (intptr_t r = 0; r < mlirAffineMapGetNumResults(map); r++) {
      int d = map_dimension(map, r);
      if (d < 0 && !mlirAffineExprIsAConstant(mlirAffineMapGetResult(map, r)))
        return false;
      nest->reduced[out] &= d < 0 ? ~0U : ~(1U << d);
    }
    is_uniform &= nest->reduced[out] == nest->reduced[0];
    nest->has_states |= nest->reduced[out] != 0;
    intptr_t argument = structured->input_count + out;
    reads_outputs |= argument < mlirBlockGetNumArguments(block) &&
                     mlirValueGetFirstUse(mlirBlockGetArgument(block, argument)).ptr;
  }
  return (is_uniform || !reads_outputs) &&
         (structured->rank + 2 * structured->output_count < BINDER_MOST_VARIABLES ||
          !nest->has_states);
}

static Term new_state(Nest *nest, unsigned width) {
  Run *run = nest->structured->op->run;
  Term state = term_variable(run->terms, run->slot_count, width, 0);
  run->slot_sizes[run->slot_count++] = NULL;
  nest->state_slots |= state->free;
  return state;
}

// The last value of one state: those of the outputs, and then perhaps one that gathers `hazard`.
static Term fold_states(Nest *nest, unsigned chosen, Term hazard) {
  Terms *terms = nest->structured->op->terms;
  Term starts[BINDER_MOST_VARIABLES], steps[BINDER_MOST_VARIABLES], sizes[MOST_RANK];
  Binder binder = {.chosen = chosen, .starts = starts, .steps = steps, .sizes = sizes};
  for (unsigned d = 0; d < nest->domain.rank; d++) {
    if (nest->reduced[hazard ? 0 : chosen / 2] >> d & 1) {
      binder.slots[binder.rank] = nest->domain.first_slot + d;
      sizes[binder.rank++] = nest->domain.sizes[d];
    }
  }
  for (unsigned i = 0; i < 2 * nest->structured->output_count; i++) {
    binder.slots[binder.rank + i] =
        (i % 2 ? nest->states[i / 2].poison : nest->states[i / 2].value)->detail;
    starts[i] = i % 2 ? nest->starts[i / 2].poison : nest->starts[i / 2].value;
    steps[binder.state_count++] = i % 2 ? nest->yielded[i / 2].poison : nest->yielded[i / 2].value;
  }
  if (hazard) {
    Term seen = term_variable(terms, nest->structured->op->run->slot_count, 1, 0);
    binder.slots[binder.rank + binder.state_count] = seen->detail;
    starts[binder.state_count] = terms->no;
    steps[binder.state_count++] = term_or(terms, seen, hazard);
  }
  return binder_close(terms, &binder);
}

// What `next` combines the state with, if that is all that it does with any state.
static Term combined_operand(const Nest *nest, Term state, Term next, Combiner *combiner) {
  *combiner = (Combiner){next->kind};
  if (next->kind == TERM_FLOAT && float_operation(next).code <= FLOAT_MAXIMUM_NUMBER)
    combiner->operation =
        (FloatOperation){{float_operation(next).code, float_operation(next).format}};
  else if (next->kind < TERM_AND || next->kind > TERM_SIGNED_MAXIMUM)
    return NULL;
  Term other = next->operands[next->operands[0] == state];
  bool has_state = next->operands[0] == state || next->operands[1] == state;
  return has_state && !(other->free & nest->state_slots) ? other : NULL;
}

static Scalar reduce_output(Nest *nest, unsigned out) {
  Run *run = nest->structured->op->run;
  Terms *terms = run->terms;
  Scalar state = nest->states[out], next = nest->yielded[out];
  Combiner combiner;
  Scalar element = {combined_operand(nest, state.value, next.value, &combiner),
                    term_substitute(terms, next.poison, state.poison->free, &terms->no)};
  bool poison_stays =
      !(element.poison->free & nest->state_slots) &&
      term_substitute(terms, next.poison, state.poison->free, &terms->yes) == terms->yes;
  if (!element.value)
    return (Scalar){fold_states(nest, 2 * out, NULL), fold_states(nest, 2 * out + 1, NULL)};
  if (term_is_float(next.value, FLOAT_ADD) && term_is_float(element.value, FLOAT_MULTIPLY) &&
      run_reads(run, READING_FUSED_PRODUCTS))
    combiner.operation.freedom = FAST_CONTRACT;
  element.poison = poison_stays ? element.poison : terms->no;
  Scalar result =
      scalar_reduce(run, &nest->domain, nest->reduced[out], combiner, nest->starts[out], element);
  if (!poison_stays)
    result.poison = fold_states(nest, 2 * out + 1, NULL);
  if (next.value->kind == TERM_FLOAT && float_operation(next.value).freedom & FAST_NO_SIGNED_ZERO) {
    Format format = combiner.operation.format;
    FloatOperation loosen = {{FLOAT_CONVERT, format, format, .freedom = FAST_NO_SIGNED_ZERO}};
    result.value = float_apply(terms, loosen, result.value->width, 1, &result.value);
  }
  return result;
}

// From an element over the loops to a tensor over the output's positions.
static const Value *place_output(const Nest *nest, unsigned out, const Value *old, Scalar element) {
  const Structured *structured = nest->structured;
  Run *run = structured->op->run;
  Terms *terms = run->terms;
  MlirAffineMap map = structured->maps[structured->input_count + out];
  Value *over_loops = value_new(run, VALUE_TENSOR, old->type, structured->rank, structured->sizes);
  over_loops->element = element;
  Term iteration[MOST_RANK] = {0}, sizes[MOST_RANK], is_written = terms->yes;
  for (unsigned r = 0; r < old->rank; r++)
    sizes[r] = map_dimension(map, r) < 0 ? old->sizes[r] : structured->sizes[map_dimension(map, r)];
  Domain domain;
  domain_open(run, &domain, old->rank, sizes);
  for (unsigned r = 0; r < old->rank; r++) {
    int d = map_dimension(map, r);
    Term fixed =
        d < 0 ? term_integer(terms, mlirAffineConstantExprGetValue(mlirAffineMapGetResult(map, r)))
              : iteration[d];
    if (fixed)
      is_written = term_and(terms, is_written, term_equal(terms, domain.index[r], fixed));
    else
      iteration[d] = domain.index[r];
  }
  for (unsigned d = 0; d < structured->rank; d++)
    iteration[d] = iteration[d] ? iteration[d] : terms->zero;
  element = value_at(run, over_loops, iteration);
  if (is_written != terms->yes)
    element = scalar_choose(terms, is_written, element, value_at(run, old, domain.index));
  return domain_finish(run, &domain, VALUE_TENSOR, old->type, element);
}

static void run_body(Nest *nest, const Value **contents) {
  const Structured *structured = nest->structured;
  Op *op = structured->op;
  Run *run = op->run;
  Term position[MOST_RANK];
  Scalar *elements = TERMS_NEW(op->terms, Scalar, op->count);
  nest->states = elements + structured->input_count;
  for (unsigned i = 0; i < op->count; i++) {
    structured_position(structured, i, nest->domain.index, position);
    elements[i] = value_at(run, contents[i], position);
  }
  for (unsigned out = 0; out < structured->output_count && nest->has_states; out++) {
    nest->starts[out] = nest->states[out];
    nest->states[out].value = new_state(nest, nest->starts[out].value->width);
    nest->states[out].poison = new_state(nest, 1);
  }
  unsigned freedom = run->reduction_freedom;
  if (nest->has_states && !(run->options.flipped & readings_of(READING_FUSED_PRODUCTS)))
    run->reduction_freedom = FAST_CONTRACT;
  nest->yielded = structured_body(structured, nest->domain.index, elements);
  run->reduction_freedom = freedom;
  if (run->exceeded->free & nest->state_slots)
    run_unsupported(run, "a loop whose length depends on a reduction's state");
  for (Hazard *hazard = run->hazards; hazard != nest->domain.hazards; hazard = hazard->earlier)
    if (hazard->condition->free & nest->state_slots)
      hazard->condition = fold_states(nest, 2 * structured->output_count, hazard->condition);
}

bool structured_run_at_once(const Structured *structured) {
  Op *op = structured->op;
  Run *run = op->run;
  unsigned outputs = structured->output_count;
  Nest nest = {structured, .reduced = TERMS_NEW(op->terms, unsigned, outputs + 1),
               .starts = TERMS_NEW(op->terms, Scalar, outputs)};
  if (!find_reduced(&nest) || op_has_effects(run, op->op))
    return false;
  const Value **contents = TERMS_NEW(op->terms, const Value *, op->count);
  for (unsigned i = 0; i < op->count; i++)
    contents[i] = shaped_contents(op, op->in[i]);
  domain_open(run, &nest.domain, structured->rank, structured->sizes);
  run_body(&nest, contents);
  Scalar *elements = TERMS_NEW(op->terms, Scalar, outputs);
  for (unsigned out = 0; out < outputs; out++)
    elements[out] = nest.reduced[out] ? reduce_output(&nest, out) : nest.yielded[out];
  domain_close(run, &nest.domain);
  for (unsigned out = 0, result = 0; out < outputs; out++) {
    unsigned operand = structured->input_count + out;
    shaped_assign(op, op->in[operand], place_output(&nest, out, contents[operand], elements[out]),
                  result);
    result += op->in[operand]->kind == VALUE_TENSOR;
  }
  return true;
}
