// The term language, in which every op's meaning is written once.
//
// A term is a bit vector of 1 to 128 bits (one bit is a truth value; a float is its bits) or an
// unbounded integer. All operations are total: poison and undefined behaviour are terms of their
// own. Terms are hash-consed and the constructors fold and normalise, so equal pointers mean equal
// values. Given a source of concrete inputs, the same constructors are the interpreter.
//
// Index arithmetic is written on bit vectors like any other. The constructors lift it to integers
// beneath one TO_BITS, where intervals remove the wrap-around that cannot happen.
#pragma once

#include <glib.h>
#include <setjmp.h>

#include "semantics/terms/format.h"

typedef enum {
  TERM_CONSTANT,
  TERM_VARIABLE, // detail: its slot
  TERM_INPUT,    // an uninterpreted function of its operands; detail: its key
  TERM_IF,
  TERM_LIST, // only as the first operand of PICK
  TERM_PICK, // LIST, position; the last element if there is no such position

  TERM_AND,
  TERM_OR,
  TERM_XOR,
  TERM_ADD,
  TERM_MULTIPLY,
  TERM_UNSIGNED_MINIMUM,
  TERM_UNSIGNED_MAXIMUM,
  TERM_SIGNED_MINIMUM,
  TERM_SIGNED_MAXIMUM, // the kinds from AND to here are associative and commutative
  TERM_SUBTRACT,
  TERM_UNSIGNED_DIVIDE, // all divisions and remainders by zero give zero
  TERM_UNSIGNED_REMAINDER,
  TERM_SIGNED_DIVIDE,
  TERM_SIGNED_REMAINDER,
  TERM_SHIFT_LEFT,
  TERM_UNSIGNED_SHIFT_RIGHT,
  TERM_SIGNED_SHIFT_RIGHT,
  TERM_EQUAL,
  TERM_UNSIGNED_LESS,
  TERM_SIGNED_LESS,
  TERM_RESIZE,    // detail: whether it extends the sign
  TERM_OVERFLOWS, // whether a product does not fit; detail: whether it is signed

  TERM_SUM, // a constant, then pairs of a constant factor and an atom
  TERM_PRODUCT,
  TERM_QUOTIENT, // rounds down; this and MODULO give zero unless the divisor is positive
  TERM_MODULO,
  TERM_MINIMUM,
  TERM_IS_ZERO,
  TERM_IS_NATURAL,
  TERM_TO_BITS,
  TERM_FROM_BITS,  // detail: whether they are signed
  TERM_COORDINATE, // address, then (size, stride) pairs: one coordinate of that address in a view

  TERM_FLOAT,   // detail: a FloatOperation
  TERM_COMBINE, // floats combined in any order; detail: a FloatOperation
  TERM_REDUCE,  // see binder.h, as for FOLD
  TERM_FOLD,
} TermKind;

enum {
  WIDTH_INTEGER = 0,
  TERM_SLOT_COUNT = 64,
  TERM_MAXIMUM_DEPTH = 4000,
  TERM_MOST_OPERANDS = 48, // of any node but a LIST, a COMBINE or a binder
};

// An interval's end at this magnitude stands for no bound.
#define WIDE_INFINITY ((Wide)1 << 126)

typedef struct TermNode *Term;
struct TermNode {
  union {
    Bits bits; // of a constant
    Wide low;  // with `high`, holds every value of an integer term
  };
  Wide high;
  Bits evaluated;
  Term rewritten;
  uint64_t free; // the slots of the variables that it depends on
  uint32_t hash, id, detail, count;
  uint32_t evaluated_at, rewritten_at;
  uint32_t weight; // its size as a tree, saturating
  uint16_t depth;
  uint8_t kind, width;
  Term operands[];
};

// How far a concrete result may be from what another legal execution gives.
typedef enum {
  LOOSE_APPROXIMATE = 1, // a transcendental function was evaluated
  LOOSE_ARBITRARY = 2,   // the program had a free choice that mattered
  LOOSE_REDUCED = 4,     // a float reduction was evaluated, whether or not its order mattered
} Looseness;

typedef struct {
  uint32_t key;
  uint8_t width;
  Format format;
  Wide low, high; // of an integer
  Wide usual;     // a sensible value, where the interval does not suggest one
} InputType;

typedef Bits (*InputSource)(void *data, const InputType *type, unsigned count, const Bits *at);

typedef struct {
  InputSource source; // null while inputs are symbolic
  void *source_data;
  unsigned index_width;
  unsigned looseness;    // what folding and evaluation have met since it was cleared
  unsigned perturbation; // if not zero, seeds an error in each transcendental result
  double tolerance_scale;
  int64_t fuel; // work left before terms_fail
  jmp_buf *escape;
  char failure[200];

  Term no, yes, zero, one;
  Term small[32]; // the integers from -8 that have been made, as they are asked for most
  Bits slots[TERM_SLOT_COUNT];
  uint32_t epoch, last_epoch, last_rewrite, term_count;
  Term *table;
  uint32_t table_size;
  GPtrArray *chunks;
  char *next, *end;
  size_t allocated;
} Terms;

Terms *terms_new(void);
void terms_free(Terms *terms);

// Drops every term and every allocation, and makes inputs symbolic.
void terms_reset(Terms *terms, int64_t fuel);

// Zeroed memory that lasts until the next reset.
void *terms_allocate(Terms *terms, size_t size);
#define TERMS_NEW(terms, type, count) ((type *)terms_allocate(terms, sizeof(type) * (count)))

// Abandons the work: jumps to `escape`, with the reason in `failure`.
_Noreturn void terms_fail(Terms *terms, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Calls `work`, and returns false if it was abandoned.
bool terms_attempt(Terms *terms, void (*work)(void *data), void *data);

static inline void terms_spend(Terms *terms, int64_t work) {
  if ((terms->fuel -= work) < 0)
    terms_fail(terms, "the limit on work was reached");
}

static inline bool term_is_constant(Term term) { return term->kind == TERM_CONSTANT; }
static inline bool term_is(Term term, Bits bits) {
  return term_is_constant(term) && term->bits == bits;
}

Term term_constant(Terms *terms, unsigned width, Bits bits);
static inline Term term_integer(Terms *terms, Wide value) {
  return term_constant(terms, WIDTH_INTEGER, (Bits)value);
}
static inline Term term_truth(Terms *terms, bool value) { return value ? terms->yes : terms->no; }

// An integer variable ranges from 0 to `high`.
Term term_variable(Terms *terms, unsigned slot, unsigned width, Wide high);
Term term_input(Terms *terms, const InputType *type, unsigned count, const Term *at);
InputType term_input_type(Term input);

// Makes a node as it is given, or its value if all operands are constants.
Term term_node(Terms *terms, TermKind kind, unsigned width, uint32_t detail, unsigned count,
               const Term *operands);

// choice.c
Term term_if(Terms *terms, Term condition, Term yes, Term no);
Term term_list(Terms *terms, unsigned count, const Term *elements);
Term term_pick(Terms *terms, Term list, Term position);

// bits.c: `kind` is from TERM_AND to TERM_SIGNED_LESS.
Term term_binary(Terms *terms, TermKind kind, Term left, Term right);
Term term_and(Terms *terms, Term left, Term right);
Term term_or(Terms *terms, Term left, Term right);
Term term_not(Terms *terms, Term operand);
Term term_equal(Terms *terms, Term left, Term right); // of either sort
Term term_differs(Terms *terms, Term left, Term right);
Term term_resize(Terms *terms, Term operand, unsigned width, bool is_signed);
Term term_overflows(Terms *terms, TermKind kind, Term left, Term right, bool is_signed);
Term term_identity(Terms *terms, TermKind kind, unsigned width);
Term term_to_bits(Terms *terms, Term integer, unsigned width);
Term term_from_bits(Terms *terms, Term bits, bool is_signed);
bool term_is_negation(Term term);

// integer.c
Term term_add(Terms *terms, Term left, Term right);
Term term_subtract(Terms *terms, Term left, Term right);
Term term_multiply(Terms *terms, Term left, Term right);
Term term_offset(Terms *terms, Term term, Wide amount);
Term term_scale(Terms *terms, Term term, Wide factor);
Term term_quotient(Terms *terms, Term dividend, Term divisor);
Term term_ceiling_quotient(Terms *terms, Term dividend, Term divisor);
Term term_modulo(Terms *terms, Term dividend, Term divisor);
Term term_minimum(Terms *terms, Term left, Term right);
Term term_maximum(Terms *terms, Term left, Term right);
Term term_is_zero(Terms *terms, Term term);
Term term_is_natural(Terms *terms, Term term);
Term term_less(Terms *terms, Term left, Term right);
Term term_at_most(Terms *terms, Term left, Term right);
Term term_within(Terms *terms, Term position, Term size); // 0 <= position < size
Term term_fits(Terms *terms, Term integer, unsigned width, bool is_signed);
Term term_sum(Terms *terms, unsigned count, const Term *operands); // laid out as in TERM_SUM

// A simpler integer that is congruent to `term` modulo the positive `modulus`.
Term term_congruent(Terms *terms, Term term, Wide modulus);

// evaluate.c: the value of a term whose variables are set, with inputs from `source`.
void terms_set_variable(Terms *terms, unsigned slot, Bits value);
Bits term_evaluate(Terms *terms, Term term);

// The value of one node from its operands' values.
Bits term_compute(Terms *terms, TermKind kind, unsigned width, uint32_t detail, unsigned count,
                  const Term *operands, const Bits *values);

// interval.c
void term_find_interval(Term term);

// rewrite.c: the same node over other operands, normalised again.
Term term_rebuild(Terms *terms, Term term, const Term *operands);

// Replaces the variables in `slots`, all at once, by `values` in ascending order of slot.
Term term_substitute(Terms *terms, Term term, uint64_t slots, const Term *values);

// Rebuilds terms from the leaves up, passing each through `visit`. It does not enter binders.
typedef struct {
  Terms *terms;
  Term (*visit)(void *data, Term term);
  void *data;
  Term (*before)(void *data, Term term); // may replace a term without entering it; may be null
  uint32_t stamp;
} TermMap;
Term term_map(TermMap *map, Term term);

static inline void terms_check_depth(Terms *terms, Term term) {
  if (term->depth > TERM_MAXIMUM_DEPTH)
    terms_fail(terms, "a value depends on a chain of over %d operations", TERM_MAXIMUM_DEPTH);
}

static inline uint64_t hash_mix(uint64_t state, uint64_t word) {
  Bits product = (Bits)(state ^ word ^ 0x2545f4914f6cdd1d) * 0x9e3779b97f4a7c15;
  return (uint64_t)product ^ (uint64_t)(product >> 64);
}
