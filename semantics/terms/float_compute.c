// The value of a float operation on constants, and whether another value would be legal too.
#include <math.h>
#include <string.h>

#include "semantics/terms/float.h"

static int precision_of(Format format) { return (int)format_layouts[format].mantissa + 1; }

double float_tolerance(const Terms *terms, Format format) {
  return fmin(0.5, ldexp(terms->tolerance_scale, -MAX(precision_of(format) / 2, 1)));
}

// A narrow product is exact in a double. The sum is rounded to odd, so that the rounding to the
// format which follows is as good as a single one.
static double fused_narrow(double x, double y, double z) {
  double product = x * y, sum = product + z, part = sum - product;
  double error = (product - (sum - part)) + (z - part);
  uint64_t word;
  memcpy(&word, &sum, sizeof word);
  if (!isfinite(sum) || error == 0 || (word & 1))
    return sum;
  return nextafter(sum, error > 0 ? INFINITY : -INFINITY);
}

static double extremum(Terms *terms, FloatCode code, double x, double y) {
  bool prefers_number = code >= FLOAT_MINIMUM_NUMBER;
  if (isnan(x) || isnan(y))
    return !prefers_number ? NAN : isnan(x) ? y : x;
  if (x == y && signbit(x) != signbit(y) && prefers_number)
    terms->looseness |= LOOSE_ARBITRARY;
  bool x_is_less = x == y ? signbit(x) : x < y;
  return x_is_less == (code == FLOAT_MINIMUM || code == FLOAT_MINIMUM_NUMBER) ? x : y;
}

static double round_to_integer(double x, Rounding rounding) {
  double (*const functions[])(double) = {nearbyint, floor, ceil, trunc, round};
  return functions[rounding](x);
}

static double approximate(Terms *terms, FloatOperation operation, double x, double y) {
  double result = 0;
  switch (operation.code) {
#define X(name, expression)                                                                        \
  case FLOAT_##name:                                                                               \
    result = expression;                                                                           \
    break;
    FLOAT_FUNCTIONS(X)
#undef X
  default:
    result = pow(x, y);
  }
  terms->looseness |= LOOSE_APPROXIMATE;
  if (!terms->perturbation)
    return result;
  uint64_t word;
  memcpy(&word, &result, sizeof word);
  // The first two perturbations push every result the same way. The rest push at random, and by
  // amounts that differ, or a function that magnifies errors would be probed at only two points.
  uint64_t random = hash_mix(terms->perturbation, word);
  bool is_uniform = terms->perturbation <= 2, up = (is_uniform ? terms->perturbation : random) & 1;
  double share = is_uniform ? 1 : 1 - (double)(random >> 32) * 0x1p-33;
  return result * (1 + (up ? share : -share) * float_tolerance(terms, operation.format));
}

static double exact_result(Terms *terms, FloatOperation operation, const double *in) {
  double x = in[0], y = in[1];
  switch (operation.code) {
  case FLOAT_ADD:
    return x + y;
  case FLOAT_MULTIPLY:
    return x * y;
  case FLOAT_DIVIDE:
    return x / y;
  case FLOAT_REMAINDER:
    return fmod(x, y);
  case FLOAT_FUSED:
    return operation.format == FORMAT_F64 ? fma(x, y, in[2]) : fused_narrow(x, y, in[2]);
  case FLOAT_SQUARE_ROOT:
    return sqrt(x);
  case FLOAT_ROUND:
    return round_to_integer(x, operation.rounding);
  case FLOAT_CONVERT:
    return x;
  default:
    return operation.code <= FLOAT_MAXIMUM_NUMBER ? extremum(terms, operation.code, x, y)
                                                  : approximate(terms, operation, x, y);
  }
}

// Small integers, on which regrouping a few operations changes nothing.
static bool is_tame(Format format, double value) {
  return value != 0 && value == trunc(value) && fabs(value) <= ldexp(1, precision_of(format) / 3);
}

// Whether fast-math flags allow a result other than this one.
static bool has_choice(FloatOperation operation, unsigned count, const double *in, double result) {
  bool any_zero = result == 0, all_tame = is_tame(operation.format, result);
  for (unsigned i = 0; i < count; i++) {
    any_zero |= in[i] == 0;
    all_tame &= is_tame(operation.format, in[i]);
  }
  int exponent;
  if (operation.code == FLOAT_DIVIDE && frexp(fabs(in[1]), &exponent) != 0.5)
    all_tame = false;
  unsigned freedom = operation.freedom;
  if (operation.code != FLOAT_DIVIDE)
    freedom &= ~(unsigned)FAST_RECIPROCAL;
  if (operation.code <= FLOAT_FUSED)
    freedom &= ~(unsigned)FAST_APPROXIMATE;
  if (operation.code == FLOAT_MULTIPLY && isfinite(result) && fma(in[0], in[1], -result) == 0 &&
      (in[0] == 0 || in[1] == 0 || fabs(result) > 0x1p-900))
    freedom &= ~(unsigned)FAST_CONTRACT;
  // A fused sum differs only if its product was rounded, and the product reports that.
  if (operation.code == FLOAT_ADD)
    freedom &= ~(unsigned)FAST_CONTRACT;
  return ((freedom & FAST_NO_SIGNED_ZERO) && any_zero) ||
         ((freedom & ~(unsigned)FAST_NO_SIGNED_ZERO) && !all_tame);
}

// Formats without infinities leave overflow to the target, and bare exponents their rounding too.
static bool is_unspecified(Format format, double exact, double result) {
  Specials specials = format_layouts[format].specials;
  if (specials == SPECIALS_IEEE || exact == result)
    return false;
  if (isnan(exact))
    return specials == SPECIALS_NONE;
  return specials == SPECIALS_EXPONENT_ONLY ||
         fabs(exact) > format_decode(format, format_largest(format));
}

static Bits to_integer(double value) {
  if (!(fabs(value) < 0x1p128))
    return 0;
  return value < 0 ? -(Bits)-value : (Bits)value;
}

static unsigned float_operand_count(FloatCode code) {
  if (code == FLOAT_FUSED)
    return 3;
  return code <= FLOAT_REMAINDER || code == FLOAT_ATAN2 || code == FLOAT_POWER ? 2 : 1;
}

Bits float_compute(Terms *terms, FloatOperation operation, unsigned width, const Term *operands,
                   const Bits *values) {
  Format format = operation.format;
  FloatCode code = operation.code;
  if (code == FLOAT_FROM_SIGNED || code == FLOAT_FROM_UNSIGNED) {
    bool negative = code == FLOAT_FROM_SIGNED && bits_signed(values[0], operands[0]->width) < 0;
    Bits magnitude = negative ? -(Bits)bits_signed(values[0], operands[0]->width) : values[0];
    Bits bits = format_round(format, negative, magnitude, 0, ROUND_EVEN);
    if (is_unspecified(format, (negative ? -1 : 1) * (double)magnitude,
                       format_decode(format, bits)))
      terms->looseness |= LOOSE_ARBITRARY;
    return bits;
  }
  double in[3] = {0};
  unsigned count = float_operand_count(code);
  for (unsigned i = 0; i < count; i++)
    in[i] = format_decode(code == FLOAT_CONVERT ? operation.source : format, values[i]);
  if (code == FLOAT_TO_INTEGER)
    return to_integer(in[0]) & bits_ones(width);
  if (code == FLOAT_EXPOSE) {
    terms->looseness |= isnan(in[0]) ? LOOSE_ARBITRARY : 0;
    return values[0];
  }
  if (code == FLOAT_INTEGER_POWER) {
    // Rounding a huge power to a double must keep its parity.
    Wide power = bits_signed(values[1], operands[1]->width), limit = (Wide)1 << 52;
    in[1] = (double)(power > limit    ? limit + (power & 1)
                     : power < -limit ? -limit - (power & 1)
                                      : power);
  }
  double exact = exact_result(terms, operation, in);
  Bits bits = format_encode(format, exact, code == FLOAT_CONVERT ? operation.rounding : ROUND_EVEN);
  if (operation.freedom || format_layouts[format].specials != SPECIALS_IEEE) {
    double result = format_decode(format, bits);
    if (is_unspecified(format, exact, result) || has_choice(operation, count, in, result))
      terms->looseness |= LOOSE_ARBITRARY;
  }
  return bits;
}

void order_watch_add(OrderWatch *watch, FloatOperation operation, Bits operand) {
  double value = fabs(format_decode(operation.format, operand));
  if (value == 0 || !isfinite(value)) {
    watch->special |= value != 0 || operation.code != FLOAT_ADD;
    return;
  }
  int exponent;
  uint64_t significand = (uint64_t)ldexp(frexp(value, &exponent), 53);
  int zeros = __builtin_ctzll(significand), lowest = exponent - 53 + zeros;
  if (operation.code == FLOAT_ADD) {
    watch->lowest = watch->count ? MIN(watch->lowest, lowest) : lowest;
    watch->total += value;
  } else {
    // In powers of two: the largest product of any subset, and the lowest digit of any.
    watch->total += fmax(log2(value), 0);
    watch->least += MIN(lowest, 0);
    watch->digits += zeros == 52 ? 0 : 53 - zeros;
  }
  watch->count++;
}

bool order_watch_matters(const OrderWatch *watch, FloatOperation operation) {
  if (operation.code > FLOAT_MULTIPLY || watch->count <= (watch->special ? 1U : 2U))
    return false;
  double largest = format_decode(operation.format, format_largest(operation.format));
  int precision = precision_of(operation.format);
  if (operation.code == FLOAT_ADD)
    return watch->total > largest || watch->total >= ldexp(1, watch->lowest + precision);
  return watch->digits > precision || watch->total >= log2(largest) ||
         watch->least < 1 - format_layouts[operation.format].bias;
}
