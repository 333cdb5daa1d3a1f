// Whatever the constructors normalise, a term keeps its value. A random expression is built twice,
// on inputs and on their values, and the first must evaluate to the second and respect its
// interval.
#include "semantics/terms/binder.h"
#include "tests/support/testing.h"

enum { INPUT_COUNT = 4, MOST_DEPTH = 4 };

typedef struct {
  Terms *terms;
  uint64_t random, seed;
  unsigned width;
  bool is_concrete;
  Term result;
} Builder;

static uint64_t draw(Builder *builder, uint64_t count) {
  return (builder->random = hash_mix(builder->random, 1)) % count;
}

static Wide edge(uint64_t random) {
  const Wide edges[] = {0,  1,   2,  3,  4,  6,         7,         8,         12,       16,
                        24, 255, -1, -2, -8, INT64_MAX, INT64_MIN, INT32_MIN, 1LL << 40};
  return edges[random % G_N_ELEMENTS(edges)];
}

static Bits read_input(void *data, const InputType *type, unsigned count, const Bits *at) {
  (void)count, (void)at;
  uint64_t random = hash_mix(((Builder *)data)->seed, type->key);
  Wide value = random & 256 ? edge(random >> 9) : (Wide)(random >> 9 & 31) - 8;
  return type->width ? (Bits)value & bits_ones(type->width)
                     : (Bits)CLAMP(value, type->low, type->high);
}

static Term input(Builder *builder, unsigned width) {
  const Wide lows[INPUT_COUNT] = {0, 0, -5, INT64_MIN},
             highs[INPUT_COUNT] = {3, INT64_MAX, 20, INT64_MAX};
  unsigned number = draw(builder, INPUT_COUNT);
  InputType type = {number << 8 | width, width, .low = width ? 0 : lows[number],
                    .high = width ? 0 : highs[number]};
  return builder->is_concrete
             ? term_constant(builder->terms, width, read_input(builder, &type, 0, NULL))
             : term_input(builder->terms, &type, 0, NULL);
}

static Term any_bits(Builder *builder, unsigned depth);
static Term any_integer(Builder *builder, unsigned depth);

static Term any_truth(Builder *builder, unsigned depth) {
  Terms *terms = builder->terms;
  unsigned choice = draw(builder, depth ? 8 : 5);
  Term (*const operand)(Builder *, unsigned) = choice < 2   ? any_integer
                                               : choice < 5 ? any_bits
                                                            : any_truth;
  Term left = operand(builder, depth - !!depth), right = operand(builder, depth - !!depth);
  const TermKind overflowing[] = {TERM_ADD, TERM_SUBTRACT, TERM_MULTIPLY};
  if (choice < 2)
    return (choice ? term_less : term_equal)(terms, left, right);
  if (choice < 4)
    return term_binary(terms, TERM_EQUAL + draw(builder, 3), left, right);
  if (choice == 4) {
    TermKind kind = overflowing[draw(builder, 3)];
    return term_overflows(terms, kind, left, right, draw(builder, 2));
  }
  if (choice == 5)
    return term_if(terms, any_truth(builder, depth - 1), left, term_not(terms, right));
  return term_binary(terms, TERM_AND + draw(builder, 3), left, right);
}

static Term any_integer(Builder *builder, unsigned depth) {
  Term (*const operations[])(Terms *, Term, Term) = {
      term_add,      term_add,      term_subtract,         term_multiply,
      term_multiply, term_quotient, term_ceiling_quotient, term_modulo,
      term_modulo,   term_minimum,  term_maximum};
  Terms *terms = builder->terms;
  if (!depth)
    return draw(builder, 2) ? input(builder, WIDTH_INTEGER)
                            : term_integer(terms, edge(draw(builder, 15)));
  unsigned choice = draw(builder, G_N_ELEMENTS(operations) + 2);
  if (choice == G_N_ELEMENTS(operations)) {
    Term bits = any_bits(builder, depth - 1);
    return term_from_bits(terms, bits, draw(builder, 2));
  }
  Term left = any_integer(builder, depth - 1), right = any_integer(builder, draw(builder, depth));
  return choice < G_N_ELEMENTS(operations)
             ? operations[choice](terms, left, right)
             : term_if(terms, any_truth(builder, depth - 1), left, right);
}

static Term any_bits(Builder *builder, unsigned depth) {
  Terms *terms = builder->terms;
  unsigned width = builder->width, choice = draw(builder, depth ? 9 : 3);
  if (choice < 2)
    return choice ? input(builder, width)
                  : term_constant(terms, width, (Bits)edge(draw(builder, 100)));
  if (choice < 4)
    return term_to_bits(terms, any_integer(builder, depth - !!depth), width);
  Term left = any_bits(builder, depth - 1);
  if (choice == 4) {
    unsigned other = 1 + draw(builder, 100);
    left = term_resize(terms, left, other, draw(builder, 2));
    return term_resize(terms, left, width, draw(builder, 2));
  }
  Term right = any_bits(builder, draw(builder, depth));
  if (choice == 5)
    return term_if(terms, any_truth(builder, depth - 1), left, right);
  return term_binary(terms, TERM_AND + draw(builder, TERM_EQUAL - TERM_AND), left, right);
}

static void build(void *data) {
  Builder *builder = data;
  builder->random = builder->seed;
  builder->result =
      (builder->seed % 2 ? any_bits : any_integer)(builder, 1 + builder->seed / 2 % MOST_DEPTH);
}

static void evaluate(void *data) {
  Builder *builder = data;
  Term term = builder->result;
  Bits value = term_evaluate(builder->terms, term);
  if (!term->width)
    assert_true((term->low <= -WIDE_INFINITY || (Wide)value >= term->low) &&
                (term->high >= WIDE_INFINITY || (Wide)value <= term->high));
  builder->result = term_constant(builder->terms, term->width, value);
}

static void normalising_keeps_values(void **state) {
  (void)state;
  const unsigned widths[] = {64, 64, 8, 32, 1, 3, 64};
  Terms *terms = terms_new();
  unsigned compared = 0, total = 150000;
  for (uint64_t seed = 0; seed < total; seed++) {
    terms_reset(terms, 100000);
    Builder symbolic = {terms, .seed = seed, .width = widths[seed % G_N_ELEMENTS(widths)]},
            concrete = symbolic;
    concrete.is_concrete = true;
    if (!terms_attempt(terms, build, &symbolic) || !terms_attempt(terms, build, &concrete))
      continue;
    terms->source = read_input;
    terms->source_data = &symbolic;
    if (!terms_attempt(terms, evaluate, &symbolic))
      continue;
    if (symbolic.result != concrete.result)
      fail_msg("seed %lu: the normal form has another value", seed);
    compared++;
  }
  assert_true(compared > total * 0.95);
  terms_free(terms);
}

static void delinearising_and_linearising_cancel(void **state) {
  (void)state;
  Terms *terms = terms_new();
  Term x = term_input(terms, &(InputType){1, WIDTH_INTEGER, .high = INT64_MAX}, 0, NULL);
  Term eight = term_integer(terms, 8), lane = term_variable(terms, 0, WIDTH_INTEGER, 7);
  assert_ptr_equal(term_add(terms, term_scale(terms, term_quotient(terms, x, eight), 8),
                            term_modulo(terms, x, eight)),
                   x);
  Term flat = term_add(terms, term_scale(terms, x, 8), lane);
  assert_ptr_equal(term_quotient(terms, flat, eight), x);
  assert_ptr_equal(term_modulo(terms, flat, eight), lane);
  assert_ptr_equal(term_from_bits(terms, term_to_bits(terms, x, 64), true), x);
  terms_free(terms);
}

static Term sum_over(Terms *terms, unsigned slot, Term size, Term other) {
  Term zero = term_constant(terms, 32, 0),
       index = term_variable(terms, slot, WIDTH_INTEGER, size->high - 1);
  Term body = term_input(terms, &(InputType){2, 32}, 2, (Term[]){index, other});
  return binder_close(terms, &(Binder){1, .starts = &zero, .steps = &body, .sizes = &size,
                                       .combiner = {TERM_ADD}, .slots = {slot}});
}

static void binders_ignore_names_and_capture_nothing(void **state) {
  (void)state;
  Terms *terms = terms_new();
  Term size = term_integer(terms, 9);
  Term first = term_variable(terms, 0, WIDTH_INTEGER, 8),
       second = term_variable(terms, 1, WIDTH_INTEGER, 8);
  assert_ptr_equal(sum_over(terms, 5, size, first), sum_over(terms, 7, size, first));
  // The sum's own variable has slot 1, which the substitution brings in.
  Term moved = term_substitute(terms, sum_over(terms, 5, size, first), first->free, &second);
  assert_ptr_equal(moved, sum_over(terms, 5, size, second));
  assert_int_equal(moved->free, second->free);
  terms_free(terms);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(normalising_keeps_values),
      cmocka_unit_test(delinearising_and_linearising_cancel),
      cmocka_unit_test(binders_ignore_names_and_capture_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
