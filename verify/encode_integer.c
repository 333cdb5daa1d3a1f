// Integer terms, either as Z3's integers or as signed bit vectors too wide to wrap.
#include "verify/encode.h"

enum { MOST_INTEGER_WIDTH = 1024 };

static unsigned width_of_end(Wide end) { return bits_length((Bits)(end < 0 ? ~end : end)) + 1; }

unsigned encode_integer_width(Encoder *encoder, Term term) {
  if (!encoder->encoding.integers_as_bits)
    return 0;
  if (term_is_constant(term) || term->kind == TERM_INPUT ||
      (term->low > -WIDE_INFINITY && term->high < WIDE_INFINITY))
    return MAX(MAX(width_of_end(term->low), width_of_end(term->high)), 2);
  uintptr_t width = (uintptr_t)map_find(&encoder->widths, term);
  if (width)
    return width;
  // Without an interval: no node is wider than its operands together, and a sum by less.
  for (unsigned i = 0; i < term->count; i++) {
    uintptr_t own = term->operands[i]->width ? 2 : encode_integer_width(encoder, term->operands[i]);
    if (term->kind == TERM_SUM && i && i % 2 == 0)
      own += encode_integer_width(encoder, term->operands[i - 1]);
    width = term->kind == TERM_PRODUCT ? width + own : MAX(width, own);
  }
  width += term->kind == TERM_SUM ? bits_length(term->count) : 0;
  if (width > MOST_INTEGER_WIDTH)
    terms_fail(encoder->terms, "an integer is too wide");
  map_set(encoder->terms, &encoder->widths, term, (void *)width);
  return width;
}

static Z3_ast fit_width(Encoder *encoder, Z3_ast bits, unsigned width) {
  unsigned own = Z3_get_bv_sort_size(encoder->z3, Z3_get_sort(encoder->z3, bits));
  return width == own  ? bits
         : width < own ? Z3_mk_extract(encoder->z3, width - 1, 0, bits)
                       : Z3_mk_sign_ext(encoder->z3, width - own, bits);
}

Z3_ast encode_integer_as(Encoder *encoder, Term term, unsigned width) {
  if (!width)
    return encode(encoder, term);
  return term_is_constant(term) ? encode_numeral(encoder, width, term->bits)
                                : fit_width(encoder, encode(encoder, term), width);
}

static Z3_ast at_most(Encoder *encoder, Z3_ast left, Z3_ast right) {
  return (encoder->encoding.integers_as_bits ? Z3_mk_bvsle : Z3_mk_le)(encoder->z3, left, right);
}

void encode_interval(Encoder *encoder, Term term, Z3_ast expression) {
  unsigned width = encode_integer_width(encoder, term);
  if (term->low > -WIDE_INFINITY)
    g_ptr_array_add(encoder->axioms,
                    at_most(encoder, encode_numeral(encoder, width, (Bits)term->low), expression));
  if (term->high < WIDE_INFINITY)
    g_ptr_array_add(encoder->axioms,
                    at_most(encoder, expression, encode_numeral(encoder, width, (Bits)term->high)));
}

static Z3_ast add(Encoder *encoder, Z3_ast left, Z3_ast right) {
  return encoder->encoding.integers_as_bits ? Z3_mk_bvadd(encoder->z3, left, right)
                                            : Z3_mk_add(encoder->z3, 2, (Z3_ast[]){left, right});
}

static Z3_ast multiply(Encoder *encoder, Z3_ast left, Z3_ast right) {
  return encoder->encoding.integers_as_bits ? Z3_mk_bvmul(encoder->z3, left, right)
                                            : Z3_mk_mul(encoder->z3, 2, (Z3_ast[]){left, right});
}

// On bit vectors this is exact modulo the width, which is all that a caller may need.
static Z3_ast polynomial(Encoder *encoder, Term term, unsigned width) {
  if (term->kind != TERM_SUM && term->kind != TERM_PRODUCT)
    return encode_integer_as(encoder, term, width);
  Z3_ast result = encode_integer_as(encoder, term->operands[0], width);
  for (unsigned i = 1; i < term->count; i++) {
    Z3_ast next = encode_integer_as(encoder, term->operands[i], width);
    if (term->kind == TERM_PRODUCT) {
      result = multiply(encoder, result, next);
      continue;
    }
    Term atom = term->operands[++i];
    bool is_narrowed = atom->kind == TERM_PRODUCT && width < encode_integer_width(encoder, atom);
    result = add(encoder, result,
                 multiply(encoder, next,
                          is_narrowed ? polynomial(encoder, atom, width)
                                      : encode_integer_as(encoder, atom, width)));
  }
  return result;
}

static Z3_ast divide_bits(Encoder *encoder, Term term) {
  Z3_context z3 = encoder->z3;
  Term dividend = term->operands[0], divisor = term->operands[1];
  bool is_power =
      term_is_constant(divisor) && divisor->low > 1 && !(divisor->bits & (divisor->bits - 1));
  unsigned power = bits_length(divisor->bits) - 1;
  if (is_power && term->kind == TERM_MODULO)
    return Z3_mk_zero_ext(z3, 1, polynomial(encoder, dividend, power));
  unsigned width =
      MAX(encode_integer_width(encoder, dividend), encode_integer_width(encoder, divisor));
  Z3_ast left = encode_integer_as(encoder, dividend, width),
         right = encode_integer_as(encoder, divisor, width);
  Z3_ast zero = encode_numeral(encoder, width, 0);
  if (is_power)
    return Z3_mk_bvashr(z3, left, encode_numeral(encoder, width, power));
  // Rounding down commutes with complementing all bits.
  Z3_ast flip =
      dividend->low >= 0 ? zero : Z3_mk_bvashr(z3, left, encode_numeral(encoder, width, width - 1));
  left = Z3_mk_bvxor(z3, left, flip);
  Z3_ast result = Z3_mk_bvxor(
      z3, (term->kind == TERM_QUOTIENT ? Z3_mk_bvudiv : Z3_mk_bvurem)(z3, left, right), flip);
  if (term->kind == TERM_MODULO)
    result = Z3_mk_bvadd(z3, result, Z3_mk_bvand(z3, flip, right));
  return divisor->low > 0 ? result : Z3_mk_ite(z3, Z3_mk_bvsgt(z3, right, zero), result, zero);
}

// A variable divisor gets a quotient and a remainder of its own, which Z3 handles far better.
static Z3_ast divide_integers(Encoder *encoder, Term term) {
  Z3_context z3 = encoder->z3;
  Term dividend = term->operands[0], divisor = term->operands[1];
  Z3_ast left = encode(encoder, dividend), right = encode(encoder, divisor),
         zero = encode_numeral(encoder, 0, 0);
  if (term_is_constant(divisor) && term->kind == TERM_MODULO &&
      dividend->low / 2 >= -divisor->low / 2 && dividend->low >= -divisor->low &&
      dividend->high / 2 < divisor->low && dividend->high < WIDE_INFINITY)
    return Z3_mk_ite(
        z3, Z3_mk_lt(z3, left, zero), add(encoder, left, right),
        Z3_mk_ite(z3, Z3_mk_lt(z3, left, right), left, Z3_mk_sub(z3, 2, (Z3_ast[]){left, right})));
  if (term_is_constant(divisor))
    return (term->kind == TERM_QUOTIENT ? Z3_mk_div : Z3_mk_mod)(z3, left, right);
  Z3_sort integer = Z3_mk_int_sort(z3), sorts[] = {integer, integer};
  Z3_ast parts[2];
  for (int i = 0; i < 2; i++)
    parts[i] = Z3_mk_app(z3,
                         Z3_mk_func_decl(z3, Z3_mk_string_symbol(z3, i ? "remainder" : "quotient"),
                                         2, sorts, integer),
                         2, (Z3_ast[]){left, right});
  Z3_ast facts[] = {Z3_mk_eq(z3, left, add(encoder, multiply(encoder, parts[0], right), parts[1])),
                    Z3_mk_le(z3, zero, parts[1]), Z3_mk_lt(z3, parts[1], right),
                    Z3_mk_eq(z3, Z3_mk_le(z3, zero, left), Z3_mk_le(z3, zero, parts[0])),
                    Z3_mk_eq(z3, Z3_mk_lt(z3, left, right), Z3_mk_le(z3, parts[0], zero))};
  Z3_ast nothing[] = {Z3_mk_eq(z3, parts[0], zero), Z3_mk_eq(z3, parts[1], zero)};
  g_ptr_array_add(encoder->axioms,
                  Z3_mk_ite(z3, Z3_mk_gt(z3, right, zero),
                            Z3_mk_and(z3, G_N_ELEMENTS(facts), facts), Z3_mk_and(z3, 2, nothing)));
  return parts[term->kind == TERM_MODULO];
}

static Z3_ast convert(Encoder *encoder, Term term) {
  Z3_context z3 = encoder->z3;
  Term operand = term->operands[0];
  if (encoder->encoding.integers_as_bits)
    return term->kind == TERM_TO_BITS ? polynomial(encoder, operand, term->width)
           : term->detail             ? encode_bits(encoder, operand)
                                      : Z3_mk_zero_ext(z3, 1, encode_bits(encoder, operand));
  if (!encoder->encoding.exact_bits)
    return encode_uninterpreted(encoder, term,
                                term->kind == TERM_TO_BITS ? "to_bits"
                                : term->detail             ? "signed"
                                                           : "unsigned",
                                false);
  return term->kind == TERM_TO_BITS ? Z3_mk_int2bv(z3, term->width, encode(encoder, operand))
                                    : Z3_mk_bv2int(z3, encode_bits(encoder, operand), term->detail);
}

static Z3_ast encode_any_width(Encoder *encoder, Term term) {
  Z3_context z3 = encoder->z3;
  const Term *operands = term->operands;
  unsigned width = operands[0]->width ? 0 : encode_integer_width(encoder, operands[0]);
  switch (term->kind) {
  case TERM_QUOTIENT:
  case TERM_MODULO:
    return (width ? divide_bits : divide_integers)(encoder, term);
  case TERM_MINIMUM: {
    width = MAX(width, encode_integer_width(encoder, operands[1]));
    Z3_ast left = encode_integer_as(encoder, operands[0], width),
           right = encode_integer_as(encoder, operands[1], width);
    return Z3_mk_ite(z3, at_most(encoder, left, right), left, right);
  }
  case TERM_IS_ZERO:
    return Z3_mk_eq(z3, encode(encoder, operands[0]), encode_numeral(encoder, width, 0));
  case TERM_IS_NATURAL:
    return at_most(encoder, encode_numeral(encoder, width, 0), encode(encoder, operands[0]));
  case TERM_TO_BITS:
  case TERM_FROM_BITS:
    return convert(encoder, term);
  case TERM_COORDINATE: {
    char name[32];
    g_snprintf(name, sizeof name, "coordinate%u", term->detail);
    return encode_uninterpreted(encoder, term, name, false);
  }
  default:
    return polynomial(encoder, term, encode_integer_width(encoder, term));
  }
}

Z3_ast encode_integer_node(Encoder *encoder, Term term) {
  Z3_ast result = encode_any_width(encoder, term);
  unsigned width = term->width ? 0 : encode_integer_width(encoder, term);
  return width ? fit_width(encoder, result, width) : result;
}
