// Float operations, on bits: uninterpreted, or exact in Z3's theory of IEEE floats.
#include "verify/encode.h"

static Z3_sort float_sort(Encoder *encoder, Format format) {
  return Z3_mk_fpa_sort(encoder->z3, format_layouts[format].exponent,
                        format_layouts[format].mantissa + 1);
}

static Z3_ast as_float(Encoder *encoder, Term term, Format format) {
  Z3_ast bits = encode(encoder, term), known = (Z3_ast)map_find(&encoder->floats, term);
  return known && float_operation(term).format == format
             ? known
             : Z3_mk_fpa_to_fp_bv(encoder->z3, bits, float_sort(encoder, format));
}

static Z3_ast rounding_of(Z3_context z3, Rounding rounding) {
  Z3_ast (*const modes[])(Z3_context) = {Z3_mk_fpa_rne, Z3_mk_fpa_rtn, Z3_mk_fpa_rtp, Z3_mk_fpa_rtz,
                                         Z3_mk_fpa_rna};
  return modes[rounding](z3);
}

// Minima and maxima need no arithmetic. Between two zeros, minnum and maxnum have a free choice.
static Z3_ast extremum(Encoder *encoder, Term term, Z3_ast unknown) {
  Terms *terms = encoder->terms;
  FloatOperation operation = float_operation(term);
  Format format = operation.format;
  Term x = term->operands[0], y = term->operands[1];
  bool prefers_number = operation.code >= FLOAT_MINIMUM_NUMBER;
  bool is_minimum = operation.code == FLOAT_MINIMUM || operation.code == FLOAT_MINIMUM_NUMBER;
  Term is_tie = float_equal(terms, format, x, y), x_is_nan = float_is_nan(terms, format, x),
       y_is_nan = float_is_nan(terms, format, y);
  Term x_is_less =
      term_if(terms, is_tie, float_is_negative(terms, format, x), float_less(terms, format, x, y));
  Term nan = term_constant(terms, term->width, format_nan(format));
  Term result = term_if(terms, x_is_less, is_minimum ? x : y, is_minimum ? y : x);
  result = term_if(terms, y_is_nan, prefers_number ? x : nan, result);
  result =
      term_if(terms, x_is_nan, prefers_number ? term_if(terms, y_is_nan, nan, y) : nan, result);
  if (!prefers_number)
    return encode(encoder, result);
  Term is_open = term_and(terms, term_and(terms, is_tie, term_differs(terms, x, y)),
                          term_not(terms, term_or(terms, x_is_nan, y_is_nan)));
  Z3_context z3 = encoder->z3;
  Z3_ast either[] = {Z3_mk_eq(z3, unknown, encode(encoder, x)),
                     Z3_mk_eq(z3, unknown, encode(encoder, y))};
  g_ptr_array_add(encoder->axioms, Z3_mk_ite(z3, encode(encoder, is_open), Z3_mk_or(z3, 2, either),
                                             Z3_mk_eq(z3, unknown, encode(encoder, result))));
  return unknown;
}

// Null if the theory has no such operation.
static Z3_ast exact_float(Encoder *encoder, Term term) {
  Z3_context z3 = encoder->z3;
  FloatOperation operation = float_operation(term);
  Z3_sort sort = float_sort(encoder, operation.format);
  Z3_ast mode = rounding_of(z3, operation.rounding), in[3] = {0};
  if (operation.code == FLOAT_FROM_SIGNED || operation.code == FLOAT_FROM_UNSIGNED) {
    // Z3 mishandles the narrowest integers, and the least signed one.
    Z3_ast bits = (operation.code == FLOAT_FROM_SIGNED ? Z3_mk_sign_ext : Z3_mk_zero_ext)(
        z3, 8, encode_bits(encoder, term->operands[0]));
    return Z3_mk_fpa_to_fp_signed(z3, mode, bits, sort);
  }
  Format source = operation.code == FLOAT_CONVERT ? operation.source : operation.format;
  if (operation.code > FLOAT_CONVERT || format_layouts[source].specials != SPECIALS_IEEE)
    return NULL;
  for (unsigned i = 0; i < term->count; i++)
    in[i] = as_float(encoder, term->operands[i], source);
  switch (operation.code) {
  case FLOAT_ADD:
    return Z3_mk_fpa_add(z3, mode, in[0], in[1]);
  case FLOAT_MULTIPLY:
    return Z3_mk_fpa_mul(z3, mode, in[0], in[1]);
  case FLOAT_DIVIDE:
    return Z3_mk_fpa_div(z3, mode, in[0], in[1]);
  case FLOAT_FUSED:
    return Z3_mk_fpa_fma(z3, mode, in[0], in[1], in[2]);
  case FLOAT_SQUARE_ROOT:
    return Z3_mk_fpa_sqrt(z3, mode, in[0]);
  case FLOAT_ROUND:
    return Z3_mk_fpa_round_to_integral(z3, mode, in[0]);
  case FLOAT_CONVERT:
    return Z3_mk_fpa_to_fp_float(z3, mode, in[0], sort);
  default:
    return NULL;
  }
}

// The low bits of the integer part, by shifting the significand. It matters only where it fits.
static Z3_ast to_integer(Encoder *encoder, Term term) {
  Terms *terms = encoder->terms;
  Format format = float_operation(term).format;
  const FormatLayout *layout = &format_layouts[format];
  unsigned width = MAX(MAX(term->width, layout->width), 16);
  Term bits = term_resize(terms, float_magnitude(terms, format, term->operands[0]), width, false);
  Term exponent = term_binary(terms, TERM_UNSIGNED_SHIFT_RIGHT, bits,
                              term_constant(terms, width, layout->mantissa));
  Term significand = term_binary(
      terms, TERM_OR,
      term_binary(terms, TERM_AND, bits, term_constant(terms, width, bits_ones(layout->mantissa))),
      term_constant(terms, width, (Bits)1 << layout->mantissa));
  Term point = term_constant(terms, width, layout->bias + layout->mantissa);
  Term whole = term_if(terms, term_binary(terms, TERM_UNSIGNED_LESS, exponent, point),
                       term_binary(terms, TERM_UNSIGNED_SHIFT_RIGHT, significand,
                                   term_binary(terms, TERM_SUBTRACT, point, exponent)),
                       term_binary(terms, TERM_SHIFT_LEFT, significand,
                                   term_binary(terms, TERM_SUBTRACT, exponent, point)));
  Term zero = term_constant(terms, width, 0),
       limit = term_constant(terms, width, MIN(layout->bias + 128U, bits_ones(layout->exponent)));
  whole = term_if(terms, term_binary(terms, TERM_UNSIGNED_LESS, exponent, limit), whole, zero);
  whole = term_if(terms, float_is_negative(terms, format, term->operands[0]),
                  term_binary(terms, TERM_SUBTRACT, zero, whole), whole);
  return encode(encoder, term_resize(terms, whole, term->width, false));
}

Z3_ast encode_float(Encoder *encoder, Term term) {
  Z3_context z3 = encoder->z3;
  FloatOperation operation = float_operation(term);
  bool is_combination = term->kind == TERM_COMBINE;
  bool is_exact = encoder->encoding.exact_floats && !is_combination && !operation.freedom;
  bool is_ieee = format_layouts[operation.format].specials == SPECIALS_IEEE;
  Z3_ast exact = is_exact && is_ieee ? exact_float(encoder, term) : NULL;
  if (exact) {
    map_set(encoder->terms, &encoder->floats, term, exact);
    return Z3_mk_ite(z3, Z3_mk_fpa_is_nan(z3, exact),
                     encode_numeral(encoder, term->width, format_nan(operation.format)),
                     Z3_mk_fpa_to_ieee_bv(z3, exact));
  }
  if (is_exact && is_ieee && operation.code == FLOAT_TO_INTEGER)
    return to_integer(encoder, term);
  char name[32];
  operation.freedom = is_combination ? 0 : operation.freedom;
  g_snprintf(name, sizeof name, "%s%x", is_combination ? "reduction" : "float", operation.detail);
  bool commutes =
      !is_combination && (operation.code <= FLOAT_MAXIMUM_NUMBER || operation.code == FLOAT_FUSED);
  Z3_ast unknown = encode_uninterpreted(encoder, term, name, commutes);
  bool is_extremum = operation.code >= FLOAT_MINIMUM && operation.code <= FLOAT_MAXIMUM_NUMBER;
  return is_exact && is_extremum ? extremum(encoder, term, unknown) : unknown;
}
