// The math dialect.
#include "semantics/ops/float_lanes.h"

static Term number(Lane *lane, Wide value) {
  return term_constant(lane->terms, lane->from.width, (Bits)value);
}

static Term bit_at(Lane *lane, Term value, unsigned position) {
  Term shifted = term_binary(lane->terms, TERM_UNSIGNED_SHIFT_RIGHT, value, number(lane, position));
  return term_resize(lane->terms, shifted, 1, false);
}

static Term integer_magnitude(Lane *lane) {
  Terms *terms = lane->terms;
  return term_if(terms, term_binary(terms, TERM_SIGNED_LESS, lane->x, number(lane, 0)),
                 term_binary(terms, TERM_SUBTRACT, number(lane, 0), lane->x), lane->x);
}

static Term count_zeros(Lane *lane) {
  unsigned width = lane->from.width;
  bool leading = lane->variant;
  Term count = number(lane, width);
  for (unsigned zeros = width; zeros--;)
    count = term_if(lane->terms, bit_at(lane, lane->x, leading ? width - 1 - zeros : zeros),
                    number(lane, zeros), count);
  return count;
}

static Term count_ones(Lane *lane) {
  Term count = number(lane, 0);
  for (unsigned i = 0; i < lane->from.width; i++)
    count =
        term_binary(lane->terms, TERM_ADD, count,
                    term_resize(lane->terms, bit_at(lane, lane->x, i), lane->from.width, false));
  return count;
}

// A negative power is a division of 1, so it is zero unless the base is 1 or -1.
static Term integer_power(Lane *lane) {
  Terms *terms = lane->terms;
  Term result = number(lane, 1), square = lane->x, zero = number(lane, 0);
  for (unsigned i = 0; i < lane->from.width; i++) {
    result = term_if(terms, bit_at(lane, lane->y, i),
                     term_binary(terms, TERM_MULTIPLY, result, square), result);
    if (term_is_constant(lane->y) && lane->y->bits >> i <= 1)
      break;
    square = term_binary(terms, TERM_MULTIPLY, square, square);
  }
  Term is_negative = term_binary(terms, TERM_SIGNED_LESS, lane->y, zero);
  Term is_unit = term_or(terms, term_equal(terms, lane->x, number(lane, 1)),
                         term_equal(terms, lane->x, number(lane, -1)));
  Term divides_by_zero = term_and(terms, is_negative, term_equal(terms, lane->x, zero));
  Term may_divide =
      term_or(terms, divides_by_zero, term_and(terms, is_negative, lane->in[0].poison));
  if (may_divide != terms->no && !run_reads(lane->op->run, READING_SPECULATABLE))
    run_undefined(lane->op->run, may_divide, "zero is raised to a negative power");
  lane->poison = term_or(terms, lane->poison, divides_by_zero);
  return term_if(terms, term_and(terms, is_negative, term_not(terms, is_unit)), zero, result);
}

static Term magnitude(Lane *lane) {
  return lane_loosen_zero(lane, float_magnitude(lane->terms, lane->to.format, lane->x));
}

static Term copy_sign(Lane *lane) {
  Terms *terms = lane->terms;
  Format format = lane->to.format;
  Term size = float_magnitude(terms, format, lane->x);
  Term sign = lane_expose(lane, lane_loosen_zero(lane, lane->y));
  return lane_loosen_zero(lane, term_if(terms, float_is_negative(terms, format, sign),
                                        float_negate(terms, format, size), size));
}

static Term round_lane(Lane *lane) {
  FloatOperation operation = {{FLOAT_ROUND, lane->to.format, .rounding = lane->variant}};
  return lane_float(lane, operation, 1, &lane->x);
}

enum { IS_NAN, IS_INFINITE, IS_FINITE, IS_NORMAL };

static Term classify(Lane *lane) {
  Terms *terms = lane->terms;
  Format format = lane->from.format;
  Term is_nan = float_is_nan(terms, format, lane->x);
  Term is_infinite = float_is_infinite(terms, format, lane->x);
  if (lane->variant <= IS_INFINITE)
    return lane->variant == IS_NAN ? is_nan : is_infinite;
  Term is_odd = term_or(terms, is_nan, is_infinite);
  if (lane->variant == IS_NORMAL && format_layouts[format].specials != SPECIALS_EXPONENT_ONLY)
    is_odd = term_or(terms, is_odd,
                     term_binary(terms, TERM_UNSIGNED_LESS, float_magnitude(terms, format, lane->x),
                                 number(lane, (Wide)1 << format_layouts[format].mantissa)));
  return term_not(terms, is_odd);
}

// The documentation's formula, which takes the minimum with the operand called `min`.
static Term clamp(Lane *lane) {
  Format format = lane->to.format;
  Term lowered =
      lane_float(lane, (FloatOperation){{FLOAT_MINIMUM, format}}, 2, (Term[]){lane->x, lane->y});
  return lane_float(lane, (FloatOperation){{FLOAT_MAXIMUM, format}}, 2, (Term[]){lowered, lane->z});
}

static Term sine_and_cosine(Lane *lane) {
  lane->variant = lane->result ? FLOAT_COS : FLOAT_SIN;
  return lane_operation(lane);
}

#define FUNCTION(name, code) ELEMENTWISE("math." name, lane_operation, FLOAT_##code)

const OpRow math_ops[] = {
    ELEMENTWISE("math.absi", integer_magnitude, 0),
    ELEMENTWISE("math.ctlz", count_zeros, true),
    ELEMENTWISE("math.cttz", count_zeros, false),
    ELEMENTWISE("math.ctpop", count_ones, 0),
    ELEMENTWISE("math.ipowi", integer_power, 0),
    ELEMENTWISE("math.absf", magnitude, 0),
    ELEMENTWISE("math.copysign", copy_sign, 0),
    ELEMENTWISE("math.ceil", round_lane, ROUND_UP),
    ELEMENTWISE("math.floor", round_lane, ROUND_DOWN),
    ELEMENTWISE("math.trunc", round_lane, ROUND_TO_ZERO),
    ELEMENTWISE("math.round", round_lane, ROUND_AWAY),
    ELEMENTWISE("math.roundeven", round_lane, ROUND_EVEN),
    ELEMENTWISE("math.isnan", classify, IS_NAN),
    ELEMENTWISE("math.isinf", classify, IS_INFINITE),
    ELEMENTWISE("math.isfinite", classify, IS_FINITE),
    ELEMENTWISE("math.isnormal", classify, IS_NORMAL),
    ELEMENTWISE("math.clampf", clamp, 0),
    ELEMENTWISE("math.sincos", sine_and_cosine, 0),
    FUNCTION("fma", FUSED),
    FUNCTION("sqrt", SQUARE_ROOT),
    FUNCTION("fpowi", INTEGER_POWER),
    FUNCTION("powf", POWER),
    FUNCTION("acos", ACOS),
    FUNCTION("acosh", ACOSH),
    FUNCTION("asin", ASIN),
    FUNCTION("asinh", ASINH),
    FUNCTION("atan", ATAN),
    FUNCTION("atan2", ATAN2),
    FUNCTION("atanh", ATANH),
    FUNCTION("cbrt", CBRT),
    FUNCTION("cos", COS),
    FUNCTION("cosh", COSH),
    FUNCTION("erf", ERF),
    FUNCTION("erfc", ERFC),
    FUNCTION("exp", EXP),
    FUNCTION("exp2", EXP2),
    FUNCTION("expm1", EXPM1),
    FUNCTION("log", LOG),
    FUNCTION("log10", LOG10),
    FUNCTION("log1p", LOG1P),
    FUNCTION("log2", LOG2),
    FUNCTION("rsqrt", RSQRT),
    FUNCTION("sin", SIN),
    FUNCTION("sinh", SINH),
    FUNCTION("tan", TAN),
    FUNCTION("tanh", TANH),
    {NULL},
};
