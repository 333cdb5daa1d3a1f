#include "semantics/terms/float.h"

#include <math.h>
#include <string.h>

static Term bits_of(Terms *terms, Format format, Bits bits) {
  return term_constant(terms, format_layouts[format].width, bits);
}

static Bits sign_of(Format format) {
  return (Bits)1 << (format_layouts[format].exponent + format_layouts[format].mantissa);
}

Term float_constant(Terms *terms, Format format, double value) {
  return bits_of(terms, format, format_encode(format, value, ROUND_EVEN));
}

Term float_identity(Terms *terms, FloatCode code, Format format) {
  static const double identities[] = {-0.0, 1, INFINITY, -INFINITY, NAN, NAN};
  Specials specials = format_layouts[format].specials;
  if (specials == SPECIALS_EXPONENT_ONLY && code != FLOAT_MULTIPLY)
    return NULL;
  if (code <= FLOAT_MULTIPLY || specials == SPECIALS_IEEE ||
      (code >= FLOAT_MINIMUM_NUMBER && specials != SPECIALS_NONE))
    return float_constant(terms, format, identities[code]);
  bool negative = code == FLOAT_MAXIMUM || code == FLOAT_MAXIMUM_NUMBER;
  return bits_of(terms, format, format_largest(format) | (negative ? sign_of(format) : 0));
}

// Whether every value of `narrow` is a value of `wide`.
static bool holds(Format wide, Format narrow) {
  const FormatLayout *outer = &format_layouts[wide], *inner = &format_layouts[narrow];
  return outer->specials == SPECIALS_IEEE && inner->specials == SPECIALS_IEEE &&
         outer->exponent >= inner->exponent && outer->mantissa >= inner->mantissa;
}

// If the value was widened without loss, gives the format that it came from.
static bool is_widened(Term value, Format format, Format *narrow) {
  FloatOperation operation = float_operation(value);
  *narrow = operation.source;
  return term_is_float(value, FLOAT_CONVERT) && !operation.freedom && operation.format == format &&
         holds(format, operation.source);
}

// The value of which this is the negation, or null.
static Term negated_value(Terms *terms, Format format, Term value) {
  bool has_one_zero = format_layouts[format].specials == SPECIALS_NAN_MINUS_ZERO;
  if (value->kind != (has_one_zero ? TERM_IF : TERM_XOR) ||
      format_layouts[format].specials == SPECIALS_EXPONENT_ONLY)
    return NULL;
  Term inner = value->operands[has_one_zero];
  return float_negate(terms, format, inner) == value ? inner : NULL;
}

// Takes the signs off the first two operands, and returns whether that negates their product.
static bool strip_signs(Terms *terms, Format format, Term *operands) {
  bool is_negated = false;
  for (int i = 0; i < 2; i++)
    for (Term inner; (inner = negated_value(terms, format, operands[i])); is_negated = !is_negated)
      operands[i] = inner;
  return is_negated;
}

Term float_apply(Terms *terms, FloatOperation operation, unsigned width, unsigned count,
                 const Term *operands) {
  Term sorted[3];
  memcpy(sorted, operands, count * sizeof(Term));
  FloatCode code = operation.code;
  // The signs in a product or a quotient gather in one place, which a solver is slow to see.
  bool is_negated = (code == FLOAT_MULTIPLY || code == FLOAT_DIVIDE || code == FLOAT_FUSED) &&
                    strip_signs(terms, operation.format, sorted);
  if ((code <= FLOAT_MAXIMUM_NUMBER || code == FLOAT_FUSED) && !term_is_constant(sorted[1]) &&
      (term_is_constant(sorted[0]) || sorted[0]->id > sorted[1]->id)) {
    Term first = sorted[0];
    sorted[0] = sorted[1];
    sorted[1] = first;
  }
  if (is_negated) {
    Term *signed_operand = &sorted[!term_is_constant(sorted[0])];
    *signed_operand = float_negate(terms, operation.format, *signed_operand);
  }
  if (!operation.freedom && !term_is_constant(sorted[0])) {
    FloatCode neutral = code == FLOAT_DIVIDE ? FLOAT_MULTIPLY : code;
    if (code <= FLOAT_DIVIDE && term_is_constant(sorted[1]) &&
        sorted[1] == float_identity(terms, neutral, operation.format))
      return sorted[0];
    if (code >= FLOAT_MINIMUM && code <= FLOAT_MAXIMUM_NUMBER && sorted[0] == sorted[1])
      return sorted[0];
    Format narrow;
    if (code == FLOAT_CONVERT && is_widened(sorted[0], operation.source, &narrow)) {
      operation.source = narrow;
      sorted[0] = sorted[0]->operands[0];
    }
    if (code == FLOAT_CONVERT && operation.source == operation.format)
      return sorted[0];
  }
  if (code == FLOAT_CONVERT && holds(operation.format, operation.source))
    operation.rounding = ROUND_EVEN;
  // In a proof, a NaN's bits are the ones that it came with.
  if (code == FLOAT_EXPOSE && !terms->source)
    return sorted[0];
  return term_node(terms, TERM_FLOAT, width, operation.detail, count, sorted);
}

Term float_binary(Terms *terms, FloatCode code, Format format, Term left, Term right) {
  return float_apply(terms, (FloatOperation){{.code = code, .format = format}}, left->width, 2,
                     (Term[]){left, right});
}

static Term unsigned_part(Terms *terms, Format format, Term value) {
  return term_binary(terms, TERM_AND, value, bits_of(terms, format, sign_of(format) - 1));
}

Term float_negate(Terms *terms, Format format, Term value) {
  Specials specials = format_layouts[format].specials;
  if (specials == SPECIALS_EXPONENT_ONLY)
    terms_fail(terms, "a float format without a sign is negated");
  Term flipped = term_binary(terms, TERM_XOR, value, bits_of(terms, format, sign_of(format)));
  if (specials != SPECIALS_NAN_MINUS_ZERO)
    return flipped;
  Term is_empty = term_equal(terms, unsigned_part(terms, format, value), bits_of(terms, format, 0));
  return term_if(terms, is_empty, value, flipped);
}

Term float_magnitude(Terms *terms, Format format, Term value) {
  Term cleared = unsigned_part(terms, format, value);
  if (format_layouts[format].specials != SPECIALS_NAN_MINUS_ZERO)
    return cleared;
  return term_if(terms, float_is_nan(terms, format, value), value, cleared);
}

Term float_is_negative(Terms *terms, Format format, Term value) {
  if (format_layouts[format].specials == SPECIALS_EXPONENT_ONLY)
    return terms->no;
  return term_binary(terms, TERM_SIGNED_LESS, value, bits_of(terms, format, 0));
}

Term float_is_nan(Terms *terms, Format format, Term value) {
  Format narrow;
  if (is_widened(value, format, &narrow))
    return float_is_nan(terms, narrow, value->operands[0]);
  Specials specials = format_layouts[format].specials;
  if (specials == SPECIALS_NONE)
    return terms->no;
  if (specials == SPECIALS_NAN_MINUS_ZERO)
    return term_equal(terms, value, bits_of(terms, format, sign_of(format)));
  Term last = bits_of(terms, format, format_largest(format) + (specials == SPECIALS_IEEE));
  return term_binary(terms, TERM_UNSIGNED_LESS, last, unsigned_part(terms, format, value));
}

Term float_is_infinite(Terms *terms, Format format, Term value) {
  if (format_layouts[format].specials != SPECIALS_IEEE)
    return terms->no;
  return term_equal(terms, unsigned_part(terms, format, value),
                    bits_of(terms, format, format_largest(format) + 1));
}

Term float_is_zero(Terms *terms, Format format, Term value) {
  if (format_layouts[format].specials == SPECIALS_EXPONENT_ONLY)
    return terms->no;
  return term_equal(terms, float_magnitude(terms, format, value), bits_of(terms, format, 0));
}

// A signed integer that orders as the float does, with both zeros at zero.
static Term rank_of(Terms *terms, Format format, Term value) {
  if (format_layouts[format].specials == SPECIALS_EXPONENT_ONLY)
    return term_resize(terms, value, value->width + 1, false);
  Term magnitude = unsigned_part(terms, format, value);
  return term_if(terms, float_is_negative(terms, format, value),
                 term_binary(terms, TERM_SUBTRACT, bits_of(terms, format, 0), magnitude),
                 magnitude);
}

static Term compare(Terms *terms, TermKind kind, Format format, Term left, Term right) {
  Format first, second;
  if (is_widened(left, format, &first) && is_widened(right, format, &second) && first == second)
    return compare(terms, kind, first, left->operands[0], right->operands[0]);
  return term_binary(terms, kind, rank_of(terms, format, left), rank_of(terms, format, right));
}

Term float_less(Terms *terms, Format format, Term left, Term right) {
  return compare(terms, TERM_SIGNED_LESS, format, left, right);
}

Term float_equal(Terms *terms, Format format, Term left, Term right) {
  return compare(terms, TERM_EQUAL, format, left, right);
}

Term float_same(Terms *terms, Format format, Term left, Term right) {
  Term equal = term_equal(terms, left, right);
  if (equal == terms->yes || !format_is_float(format))
    return equal;
  return term_or(
      terms, equal,
      term_and(terms, float_is_nan(terms, format, left), float_is_nan(terms, format, right)));
}
