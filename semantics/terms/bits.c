// Bit-vector terms: their identities, and the lifting of index arithmetic to integers.
#include "semantics/terms/term.h"

static bool is_ones(Term term) { return term_is(term, bits_ones(term->width)); }

bool term_is_negation(Term term) { return term->kind == TERM_XOR && is_ones(term->operands[1]); }

static bool are_complements(Term left, Term right) {
  return (term_is_negation(left) && left->operands[0] == right) ||
         (term_is_negation(right) && right->operands[0] == left);
}

static bool has_operand(Term term, TermKind kind, Term operand) {
  return term->kind == kind && (term->operands[0] == operand || term->operands[1] == operand);
}

static Bits identity_bits(TermKind kind, unsigned width) {
  switch (kind) {
  case TERM_AND:
  case TERM_UNSIGNED_MINIMUM:
    return bits_ones(width);
  case TERM_MULTIPLY:
    return 1;
  case TERM_SIGNED_MINIMUM:
    return bits_ones(width - 1);
  case TERM_SIGNED_MAXIMUM:
    return (Bits)1 << (width - 1);
  default:
    return 0;
  }
}

Term term_identity(Terms *terms, TermKind kind, unsigned width) {
  return term_constant(terms, width, identity_bits(kind, width));
}

Term term_to_bits(Terms *terms, Term integer, unsigned width) {
  if (term_is_constant(integer))
    return term_constant(terms, width, integer->bits);
  if (width > 64)
    return term_node(terms, TERM_TO_BITS, width, 0, 1, &integer);
  Wide half = (Wide)1 << (width - 1);
  if (integer->low < -half || integer->high >= half || integer->kind == TERM_SUM)
    integer = term_congruent(terms, integer, 2 * half);
  if (integer->kind == TERM_FROM_BITS)
    return term_resize(terms, integer->operands[0], width, integer->detail);
  if (width == 1)
    return term_not(terms,
                    term_is_zero(terms, term_modulo(terms, integer, term_integer(terms, 2))));
  return term_node(terms, TERM_TO_BITS, width, 0, 1, &integer);
}

Term term_from_bits(Terms *terms, Term bits, bool is_signed) {
  if (bits->width > 120)
    terms_fail(terms, "an integer of %d bits is used as a position or a bound", bits->width);
  if (term_is_constant(bits))
    return term_integer(terms, is_signed ? bits_signed(bits->bits, bits->width) : (Wide)bits->bits);
  const Term *operands = bits->operands;
  if (bits->kind == TERM_TO_BITS) {
    Wide modulus = (Wide)1 << bits->width, bias = is_signed ? modulus / 2 : 0;
    if (operands[0]->low >= -bias && operands[0]->high < modulus - bias)
      return operands[0];
    Term biased = term_offset(terms, operands[0], bias);
    return term_offset(terms, term_modulo(terms, biased, term_integer(terms, modulus)), -bias);
  }
  if (bits->width == 1)
    return term_if(terms, bits, term_integer(terms, is_signed ? -1 : 1), terms->zero);
  if (bits->kind == TERM_RESIZE && bits->width > operands[0]->width && (is_signed || !bits->detail))
    return term_from_bits(terms, operands[0], bits->detail);
  if (bits->kind == TERM_IF && bits->depth < TERM_MAXIMUM_DEPTH &&
      (term_is_constant(operands[1]) || term_is_constant(operands[2])))
    return term_if(terms, operands[0], term_from_bits(terms, operands[1], is_signed),
                   term_from_bits(terms, operands[2], is_signed));
  return term_node(terms, TERM_FROM_BITS, WIDTH_INTEGER, is_signed, 1, &bits);
}

static bool is_lifted(Term term) { return term->kind == TERM_TO_BITS || term_is_constant(term); }

// Index values are lifted eagerly; data of other widths only if nothing else is mixed in.
static bool should_lift(Terms *terms, Term left, Term right) {
  if (left->width > 64 || (left->kind != TERM_TO_BITS && right->kind != TERM_TO_BITS))
    return false;
  return left->width == terms->index_width || (is_lifted(left) && is_lifted(right));
}

// Any integer with these low bits, as long as products of it stay small.
static Term representative(Terms *terms, Term bits) {
  Wide limit = (Wide)1 << 72;
  if (bits->kind == TERM_TO_BITS && bits->operands[0]->low > -limit &&
      bits->operands[0]->high < limit)
    return bits->operands[0];
  return term_from_bits(terms, bits, true);
}

static Term negate_if(Terms *terms, Term condition, Term integer) {
  return term_if(terms, condition, term_scale(terms, integer, -1), integer);
}

static Term lift_division(Terms *terms, TermKind kind, Term left, Term right) {
  bool is_signed = kind == TERM_SIGNED_DIVIDE || kind == TERM_SIGNED_REMAINDER;
  Term dividend = term_from_bits(terms, left, is_signed);
  Term divisor = term_from_bits(terms, right, is_signed);
  Term below = term_less(terms, dividend, terms->zero);
  Term flips = term_less(terms, divisor, terms->zero);
  dividend = negate_if(terms, below, dividend);
  divisor = negate_if(terms, flips, divisor);
  if (kind == TERM_SIGNED_REMAINDER || kind == TERM_UNSIGNED_REMAINDER)
    return negate_if(terms, below, term_modulo(terms, dividend, divisor));
  return negate_if(terms, term_differs(terms, below, flips),
                   term_quotient(terms, dividend, divisor));
}

// The integer whose low bits are the result, or null if the operation is best left on bits.
static Term lift(Terms *terms, TermKind kind, Term left, Term right) {
  bool small_shift = term_is_constant(right) && right->bits < left->width - 1U;
  Term power = small_shift ? term_integer(terms, (Wide)1 << right->bits) : NULL;
  bool is_signed =
      kind == TERM_SIGNED_MINIMUM || kind == TERM_SIGNED_MAXIMUM || kind == TERM_SIGNED_SHIFT_RIGHT;
  switch (kind) {
  case TERM_ADD:
    return term_add(terms, representative(terms, left), representative(terms, right));
  case TERM_SUBTRACT:
    return term_subtract(terms, representative(terms, left), representative(terms, right));
  case TERM_MULTIPLY:
    if (term_is_constant(right) && ABS(bits_signed(right->bits, right->width)) > INT32_MAX)
      return NULL;
    return term_multiply(terms, representative(terms, left), representative(terms, right));
  case TERM_SIGNED_MINIMUM:
  case TERM_UNSIGNED_MINIMUM:
    return term_minimum(terms, term_from_bits(terms, left, is_signed),
                        term_from_bits(terms, right, is_signed));
  case TERM_SIGNED_MAXIMUM:
  case TERM_UNSIGNED_MAXIMUM:
    return term_maximum(terms, term_from_bits(terms, left, is_signed),
                        term_from_bits(terms, right, is_signed));
  case TERM_UNSIGNED_DIVIDE:
  case TERM_UNSIGNED_REMAINDER:
  case TERM_SIGNED_DIVIDE:
  case TERM_SIGNED_REMAINDER:
    return lift_division(terms, kind, left, right);
  case TERM_SHIFT_LEFT:
    return power && right->bits < 32 ? term_multiply(terms, representative(terms, left), power)
                                     : NULL;
  case TERM_UNSIGNED_SHIFT_RIGHT:
  case TERM_SIGNED_SHIFT_RIGHT:
    return power ? term_quotient(terms, term_from_bits(terms, left, is_signed), power) : NULL;
  case TERM_AND:
    if (!term_is_constant(right) || (right->bits & (right->bits + 1)))
      return NULL;
    return term_modulo(terms, representative(terms, left), term_integer(terms, right->low + 1));
  default:
    return NULL;
  }
}

static Term compare(Terms *terms, TermKind kind, Term left, Term right) {
  if (left == right)
    return term_truth(terms, kind == TERM_EQUAL);
  if (kind == TERM_EQUAL && left->width == 1)
    return term_not(terms, term_binary(terms, TERM_XOR, left, right));
  if (!should_lift(terms, left, right))
    return term_node(terms, kind, 1, 0, 2, (Term[]){left, right});
  Term first = term_from_bits(terms, left, kind != TERM_UNSIGNED_LESS);
  Term second = term_from_bits(terms, right, kind != TERM_UNSIGNED_LESS);
  return kind == TERM_EQUAL ? term_equal(terms, first, second) : term_less(terms, first, second);
}

// The result if an identity of an associative and commutative operation gives it, else null.
static Term simplify_associative(Terms *terms, TermKind kind, Term left, Term right) {
  unsigned width = left->width;
  if (term_is(right, identity_bits(kind, width)))
    return left;
  if (kind == TERM_AND || kind == TERM_OR) {
    TermKind dual = kind == TERM_AND ? TERM_OR : TERM_AND;
    if (term_is(right, identity_bits(dual, width)) || are_complements(left, right))
      return term_identity(terms, dual, width);
    if (has_operand(left, kind, right) || has_operand(right, dual, left))
      return left;
    if (has_operand(right, kind, left) || has_operand(left, dual, right))
      return right;
  }
  if (kind == TERM_MULTIPLY && term_is(right, 0))
    return right;
  if (left == right && kind != TERM_ADD && kind != TERM_MULTIPLY)
    return kind == TERM_XOR ? term_constant(terms, width, 0) : left;
  if (term_is_constant(right) && left->kind == kind && term_is_constant(left->operands[1]))
    return term_binary(terms, kind, left->operands[0],
                       term_binary(terms, kind, left->operands[1], right));
  if (kind == TERM_XOR && has_operand(left, kind, right))
    return left->operands[left->operands[0] == right];
  if (kind == TERM_XOR && has_operand(right, kind, left))
    return right->operands[right->operands[0] == left];
  return NULL;
}

static Term simplify_ordered(Terms *terms, TermKind kind, Term left, Term right) {
  bool divides = kind == TERM_UNSIGNED_DIVIDE || kind == TERM_SIGNED_DIVIDE;
  if (kind == TERM_SUBTRACT && term_is_constant(right))
    return term_binary(terms, TERM_ADD, left, term_constant(terms, left->width, -right->bits));
  if (kind == TERM_SUBTRACT && left == right)
    return term_constant(terms, left->width, 0);
  if (kind == TERM_SUBTRACT && has_operand(left, TERM_ADD, right))
    return left->operands[left->operands[0] == right];
  if ((divides && term_is(right, 1)) || (kind >= TERM_SHIFT_LEFT && term_is(right, 0)))
    return left;
  return NULL;
}

Term term_binary(Terms *terms, TermKind kind, Term left, Term right) {
  unsigned width = kind >= TERM_EQUAL ? 1 : left->width;
  if (term_is_constant(left) && term_is_constant(right))
    return term_node(terms, kind, width, 0, 2, (Term[]){left, right});
  bool associative = kind <= TERM_SIGNED_MAXIMUM;
  if ((associative || kind == TERM_EQUAL) && !term_is_constant(right) &&
      (term_is_constant(left) || left->id > right->id))
    return term_binary(terms, kind, right, left);
  if (kind >= TERM_EQUAL)
    return compare(terms, kind, left, right);
  Term result = associative ? simplify_associative(terms, kind, left, right)
                            : simplify_ordered(terms, kind, left, right);
  if (result)
    return result;
  if (should_lift(terms, left, right) && (result = lift(terms, kind, left, right)))
    return term_to_bits(terms, result, width);
  return term_node(terms, kind, width, 0, 2, (Term[]){left, right});
}

Term term_and(Terms *terms, Term left, Term right) {
  if (left == terms->yes || right == terms->no)
    return right;
  return right == terms->yes || left == terms->no ? left
                                                  : term_binary(terms, TERM_AND, left, right);
}

Term term_or(Terms *terms, Term left, Term right) {
  if (left == terms->no || right == terms->yes)
    return right;
  return right == terms->no || left == terms->yes ? left : term_binary(terms, TERM_OR, left, right);
}

Term term_not(Terms *terms, Term operand) {
  if (operand == terms->no || operand == terms->yes)
    return term_truth(terms, operand == terms->no);
  return term_binary(terms, TERM_XOR, operand, term_constant(terms, operand->width, ~(Bits)0));
}

Term term_equal(Terms *terms, Term left, Term right) {
  if (left == right || (term_is_constant(left) && term_is_constant(right)))
    return term_truth(terms, left == right);
  if (left->width == WIDTH_INTEGER)
    return term_is_zero(terms, term_subtract(terms, left, right));
  return term_binary(terms, TERM_EQUAL, left, right);
}

Term term_differs(Terms *terms, Term left, Term right) {
  return term_not(terms, term_equal(terms, left, right));
}

Term term_resize(Terms *terms, Term operand, unsigned width, bool is_signed) {
  if (width == operand->width)
    return operand;
  bool extends = width > operand->width;
  if (operand->kind == TERM_TO_BITS && width <= 64)
    return term_to_bits(
        terms, extends ? term_from_bits(terms, operand, is_signed) : operand->operands[0], width);
  if (operand->kind == TERM_RESIZE) {
    bool inner_extends = operand->width > operand->operands[0]->width;
    if (!extends || (inner_extends && (is_signed || !operand->detail)))
      return term_resize(terms, operand->operands[0], width, operand->detail);
  }
  return term_node(terms, TERM_RESIZE, width, extends && is_signed, 1, &operand);
}

Term term_overflows(Terms *terms, TermKind kind, Term left, Term right, bool is_signed) {
  if (should_lift(terms, left, right) && (is_signed || kind != TERM_MULTIPLY)) {
    Term first = term_from_bits(terms, left, is_signed);
    Term second = term_from_bits(terms, right, is_signed);
    Term exact = kind == TERM_ADD        ? term_add(terms, first, second)
                 : kind == TERM_SUBTRACT ? term_subtract(terms, first, second)
                                         : term_multiply(terms, first, second);
    return term_not(terms, term_fits(terms, exact, left->width, is_signed));
  }
  if (kind != TERM_SUBTRACT && left->id > right->id)
    return term_overflows(terms, kind, right, left, is_signed);
  if (kind == TERM_MULTIPLY)
    return term_node(terms, TERM_OVERFLOWS, 1, is_signed, 2, (Term[]){left, right});
  Term result = term_binary(terms, kind, left, right);
  TermKind less = is_signed ? TERM_SIGNED_LESS : TERM_UNSIGNED_LESS;
  // The result must lie on the side of `left` that the sign of `right` calls for.
  Term backwards = kind == TERM_ADD ? term_binary(terms, less, result, left)
                                    : term_binary(terms, less, left, result);
  Term negative = is_signed ? term_binary(terms, less, right, term_constant(terms, right->width, 0))
                            : terms->no;
  return term_differs(terms, backwards, negative);
}
