// The value of a term. Shared parts are evaluated once for each setting of the variables, and only
// the chosen side of a choice is evaluated, so one element of a huge tensor is cheap.
#include <string.h>

#include "semantics/terms/binder.h"

static bool product_overflows(Bits left, Bits right, unsigned width, bool is_signed) {
  if (!is_signed) {
    Bits product;
    return __builtin_mul_overflow(left, right, &product) || product > bits_ones(width);
  }
  Wide product;
  return __builtin_mul_overflow(bits_signed(left, width), bits_signed(right, width), &product) ||
         product != bits_signed((Bits)product, width);
}

static Bits compute_bits(TermKind kind, unsigned width, Bits left, Bits right) {
  Wide first = bits_signed(left, width), second = bits_signed(right, width);
  switch (kind) {
  case TERM_AND:
    return left & right;
  case TERM_OR:
    return left | right;
  case TERM_XOR:
    return left ^ right;
  case TERM_ADD:
    return left + right;
  case TERM_MULTIPLY:
    return left * right;
  case TERM_UNSIGNED_MINIMUM:
    return MIN(left, right);
  case TERM_UNSIGNED_MAXIMUM:
    return MAX(left, right);
  case TERM_SIGNED_MINIMUM:
    return (Bits)MIN(first, second);
  case TERM_SIGNED_MAXIMUM:
    return (Bits)MAX(first, second);
  case TERM_SUBTRACT:
    return left - right;
  case TERM_UNSIGNED_DIVIDE:
    return right ? left / right : 0;
  case TERM_UNSIGNED_REMAINDER:
    return right ? left % right : 0;
  case TERM_SIGNED_DIVIDE:
    return second == -1 ? -left : second ? (Bits)(first / second) : 0;
  case TERM_SIGNED_REMAINDER:
    return second == -1 || !second ? 0 : (Bits)(first % second);
  case TERM_SHIFT_LEFT:
    return right < width ? left << right : 0;
  case TERM_UNSIGNED_SHIFT_RIGHT:
    return right < width ? left >> right : 0;
  case TERM_SIGNED_SHIFT_RIGHT:
    return (Bits)(first >> MIN(right, width - 1));
  case TERM_EQUAL:
    return left == right;
  case TERM_UNSIGNED_LESS:
    return left < right;
  default:
    return first < second;
  }
}

static Wide compute_division(TermKind kind, Wide dividend, Wide divisor) {
  if (divisor <= 0)
    return 0;
  bool narrow = dividend == (int64_t)dividend && divisor == (int64_t)divisor;
  Wide quotient = narrow ? (int64_t)dividend / (int64_t)divisor : dividend / divisor;
  Wide rest = dividend - quotient * divisor;
  return kind == TERM_QUOTIENT ? quotient - (rest < 0) : rest < 0 ? rest + divisor : rest;
}

// Takes the strides from the largest down, which is exact for views whose dimensions nest.
static Wide compute_coordinate(Terms *terms, unsigned wanted, unsigned rank, const Bits *values) {
  Wide rest = (Wide)values[0], result = 0, room = WIDE_INFINITY;
  uint64_t done = 0;
  for (unsigned round = 0; round < rank; round++) {
    unsigned best = rank;
    for (unsigned d = 0; d < rank; d++)
      if (!(done >> d & 1) &&
          (best == rank || (Wide)values[2 + 2 * d] > (Wide)values[2 + 2 * best]))
        best = d;
    done |= (uint64_t)1 << best;
    Wide size = (Wide)values[1 + 2 * best], stride = (Wide)values[2 + 2 * best];
    if (size <= 1)
      continue;
    if (stride <= 0 || size > INT64_MAX || stride > INT64_MAX || (size - 1) * stride >= room)
      terms_fail(terms, "a large view whose dimensions interleave is written");
    room = MIN(room - (size - 1) * stride, stride);
    Wide coordinate = rest < 0 ? 0 : MIN(rest / stride, size - 1);
    rest -= coordinate * stride;
    result = best == wanted ? coordinate : result;
  }
  return result;
}

static Wide compute_polynomial(Terms *terms, TermKind kind, unsigned count, const Bits *values) {
  Wide result = (Wide)values[0], product;
  bool overflow = false;
  for (unsigned i = 1; i < count; i += kind == TERM_SUM ? 2 : 1) {
    Wide left = (Wide)values[i], right = kind == TERM_SUM ? (Wide)values[i + 1] : result;
    if (left == (int64_t)left && right == (int64_t)right)
      product = left * right;
    else
      overflow |= __builtin_mul_overflow(left, right, &product);
    overflow |= __builtin_add_overflow(product, kind == TERM_SUM ? result : 0, &result);
  }
  if (overflow)
    terms_fail(terms, "an index computation exceeds 128 bits");
  return result;
}

Bits term_compute(Terms *terms, TermKind kind, unsigned width, uint32_t detail, unsigned count,
                  const Term *operands, const Bits *values) {
  unsigned from = operands[0]->width;
  switch (kind) {
  case TERM_RESIZE:
    return (detail ? (Bits)bits_signed(values[0], from) : values[0]) & bits_ones(width);
  case TERM_OVERFLOWS:
    return product_overflows(values[0], values[1], from, detail);
  case TERM_SUM:
  case TERM_PRODUCT:
    return (Bits)compute_polynomial(terms, kind, count, values);
  case TERM_QUOTIENT:
  case TERM_MODULO:
    return (Bits)compute_division(kind, (Wide)values[0], (Wide)values[1]);
  case TERM_MINIMUM:
    return (Bits)MIN((Wide)values[0], (Wide)values[1]);
  case TERM_IS_ZERO:
    return values[0] == 0;
  case TERM_IS_NATURAL:
    return (Wide)values[0] >= 0;
  case TERM_TO_BITS:
    return values[0] & bits_ones(width);
  case TERM_FROM_BITS:
    return detail ? (Bits)bits_signed(values[0], from) : values[0];
  case TERM_COORDINATE:
    return (Bits)compute_coordinate(terms, detail, count / 2, values);
  case TERM_FLOAT:
    return float_compute(terms, (FloatOperation){.detail = detail}, width, operands, values);
  default:
    return compute_bits(kind, from, values[0], values[1]) & bits_ones(width);
  }
}

void terms_set_variable(Terms *terms, unsigned slot, Bits value) {
  terms->slots[slot] = value;
  terms->epoch = ++terms->last_epoch;
}

static Bits evaluate_node(Terms *terms, Term term);

static inline Bits evaluate(Terms *terms, Term term) {
  if (term_is_constant(term))
    return term->bits;
  if (term->kind == TERM_VARIABLE)
    return terms->slots[term->detail];
  if (term->evaluated_at != terms->epoch) {
    term->evaluated = evaluate_node(terms, term);
    term->evaluated_at = terms->epoch;
  }
  return term->evaluated;
}

typedef struct {
  Combiner combiner;
  Term sample; // any term of the result's width
  Bits value;
  OrderWatch watch;
} Accumulator;

static Accumulator accumulator_start(Combiner combiner, Term sample, Bits start) {
  combiner.operation.freedom = 0;
  Accumulator accumulator = {combiner, sample, start};
  if (combiner.kind == TERM_FLOAT)
    order_watch_add(&accumulator.watch, combiner.operation, start);
  return accumulator;
}

static void accumulate(Terms *terms, Accumulator *accumulator, Bits operand) {
  Combiner combiner = accumulator->combiner;
  if (combiner.kind == TERM_FLOAT)
    order_watch_add(&accumulator->watch, combiner.operation, operand);
  accumulator->value =
      term_compute(terms, combiner.kind, accumulator->sample->width, combiner.operation.detail, 2,
                   &accumulator->sample, (Bits[]){accumulator->value, operand});
}

static Bits accumulator_finish(Terms *terms, const Accumulator *accumulator) {
  if (accumulator->combiner.kind == TERM_FLOAT && accumulator->watch.count > 1) {
    terms->looseness |= LOOSE_REDUCED;
    if (order_watch_matters(&accumulator->watch, accumulator->combiner.operation))
      terms->looseness |= LOOSE_ARBITRARY;
  }
  return accumulator->value;
}

__attribute__((noinline)) static Bits evaluate_binder(Terms *terms, Term term) {
  Binder binder = binder_open(term);
  Wide sizes[BINDER_MOST_VARIABLES], position[BINDER_MOST_VARIABLES];
  Bits saved[BINDER_MOST_VARIABLES], states[BINDER_MOST_VARIABLES];
  bool more = true;
  for (unsigned d = 0; d < binder.rank; d++) {
    position[d] = 0;
    more &= (sizes[d] = (Wide)evaluate(terms, binder.sizes[d])) > 0;
  }
  for (unsigned i = 0; i < MAX(binder.state_count, 1); i++)
    states[i] = evaluate(terms, binder.starts[i]);
  for (unsigned i = 0; i < binder.rank + binder.state_count; i++)
    saved[i] = terms->slots[binder.slots[i]];
  uint32_t epoch = terms->epoch;
  Accumulator accumulator = accumulator_start(binder.combiner, term, states[0]);
  bool searches = term->kind == TERM_REDUCE && binder.combiner.kind == TERM_OR && term->width == 1;
  // Each position costs some work, so there is no use in starting on more than there is work for.
  double positions = more && !searches;
  for (unsigned d = 0; d < binder.rank; d++)
    positions *= (double)(int64_t)MIN(sizes[d], INT64_MAX);
  if (positions > (double)terms->fuel)
    terms_fail(terms, "a reduction has too many elements for the limit on work");
  for (; more && !(searches && accumulator.value);
       more = position_advance(binder.rank, sizes, position)) {
    terms_spend(terms, 1);
    for (unsigned d = 0; d < binder.rank; d++)
      terms_set_variable(terms, binder.slots[d], (Bits)position[d]);
    for (unsigned i = 0; i < binder.state_count; i++)
      terms_set_variable(terms, binder.slots[binder.rank + i], states[i]);
    for (unsigned i = 0; i < binder.state_count; i++)
      states[i] = evaluate(terms, binder.steps[i]);
    if (!binder.state_count)
      accumulate(terms, &accumulator, evaluate(terms, binder.steps[0]));
  }
  for (unsigned i = 0; i < binder.rank + binder.state_count; i++)
    terms->slots[binder.slots[i]] = saved[i];
  terms->epoch = epoch;
  return binder.state_count ? states[binder.chosen] : accumulator_finish(terms, &accumulator);
}

__attribute__((noinline)) static Bits evaluate_combination(Terms *terms, Term term) {
  Accumulator accumulator = accumulator_start((Combiner){TERM_FLOAT, float_operation(term)}, term,
                                              evaluate(terms, term->operands[0]));
  for (unsigned i = 1; i < term->count; i++)
    accumulate(terms, &accumulator, evaluate(terms, term->operands[i]));
  return accumulator_finish(terms, &accumulator);
}

static Bits evaluate_from(Terms *terms, Term term, Bits *values) {
  for (unsigned i = 0; i < term->count; i++)
    values[i] = evaluate(terms, term->operands[i]);
  if (term->kind != TERM_INPUT)
    return term_compute(terms, term->kind, term->width, term->detail, term->count, term->operands,
                        values);
  InputType type = term_input_type(term);
  return terms->source(terms->source_data, &type, term->count, values);
}

// Kept apart so that its large frame is not on the stack for every node of a deep term.
__attribute__((noinline)) static Bits evaluate_wide(Terms *terms, Term term) {
  Bits values[TERM_MOST_OPERANDS];
  return evaluate_from(terms, term, values);
}

static Bits evaluate_node(Terms *terms, Term term) {
  const Term *operands = term->operands;
  terms_spend(terms, 1);
  switch (term->kind) {
  case TERM_IF:
    return evaluate(terms, operands[evaluate(terms, operands[0]) ? 1 : 2]);
  case TERM_PICK: {
    Bits position = evaluate(terms, operands[1]);
    return evaluate(terms, operands[0]->operands[MIN(position, operands[0]->count - 1)]);
  }
  case TERM_AND:
  case TERM_OR:
    if (term->width == 1) {
      Bits first = evaluate(terms, operands[0]);
      return first == (term->kind == TERM_OR) ? first : evaluate(terms, operands[1]);
    }
    break;
  case TERM_COMBINE:
    return evaluate_combination(terms, term);
  case TERM_REDUCE:
  case TERM_FOLD:
    return evaluate_binder(terms, term);
  default:
    break;
  }
  Bits values[7];
  return term->count <= 7 ? evaluate_from(terms, term, values) : evaluate_wide(terms, term);
}

Bits term_evaluate(Terms *terms, Term term) {
  terms_check_depth(terms, term);
  return evaluate(terms, term);
}
