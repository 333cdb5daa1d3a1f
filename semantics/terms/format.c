#include "semantics/terms/format.h"

#include <math.h>
#include <string.h>

const FormatLayout format_layouts[FORMAT_COUNT] = {
#define X(name, exponent, mantissa, bias, specials)                                                \
  [FORMAT_##name] = {(exponent) + (mantissa) + (SPECIALS_##specials != SPECIALS_EXPONENT_ONLY),    \
                     exponent, mantissa, bias, SPECIALS_##specials},
    FORMATS(X)
#undef X
};

unsigned bits_length(Bits bits) {
  if (bits >> 64)
    return 128 - __builtin_clzll((uint64_t)(bits >> 64));
  return bits ? 64 - __builtin_clzll((uint64_t)bits) : 0;
}

static Bits sign_bit(const FormatLayout *layout) {
  return (Bits)1 << (layout->exponent + layout->mantissa);
}

Bits format_largest(Format format) {
  const FormatLayout *layout = &format_layouts[format];
  Bits all = sign_bit(layout) - 1;
  switch (layout->specials) {
  case SPECIALS_IEEE:
    return all - ((Bits)1 << layout->mantissa);
  case SPECIALS_NAN_ALL_ONES:
  case SPECIALS_EXPONENT_ONLY:
    return all - 1;
  default:
    return all;
  }
}

Bits format_nan(Format format) {
  const FormatLayout *layout = &format_layouts[format];
  switch (layout->specials) {
  case SPECIALS_IEEE:
    return format_largest(format) + 1 + ((Bits)1 << (layout->mantissa - 1));
  case SPECIALS_NAN_MINUS_ZERO:
    return sign_bit(layout);
  case SPECIALS_NONE:
    return 0;
  default:
    return sign_bit(layout) - 1;
  }
}

double format_decode(Format format, Bits bits) {
  if (format == FORMAT_F64 || format == FORMAT_F32) {
    uint64_t word = (uint64_t)bits;
    uint32_t half = (uint32_t)bits;
    double wide;
    float narrow;
    memcpy(&wide, &word, sizeof wide);
    memcpy(&narrow, &half, sizeof narrow);
    return format == FORMAT_F64 ? wide : narrow;
  }
  const FormatLayout *layout = &format_layouts[format];
  uint32_t magnitude = (uint32_t)(bits & (sign_bit(layout) - 1));
  double sign = bits & sign_bit(layout) ? -1 : 1;
  Bits largest = format_largest(format);
  if (magnitude > largest)
    return layout->specials == SPECIALS_IEEE && magnitude == largest + 1 ? sign * INFINITY : NAN;
  if (layout->specials == SPECIALS_NAN_MINUS_ZERO && bits == sign_bit(layout))
    return NAN;
  int exponent = (int)(magnitude >> layout->mantissa);
  uint32_t significand = magnitude & (uint32_t)bits_ones(layout->mantissa);
  if (exponent || layout->specials == SPECIALS_EXPONENT_ONLY)
    significand |= 1U << layout->mantissa;
  else
    exponent = 1;
  return sign * ldexp(significand, exponent - layout->bias - (int)layout->mantissa);
}

static Bits infinite(Format format, bool negative) {
  const FormatLayout *layout = &format_layouts[format];
  Bits sign = negative ? sign_bit(layout) : 0;
  if (layout->specials == SPECIALS_IEEE)
    return sign | (format_largest(format) + 1);
  return layout->specials == SPECIALS_NONE ? sign | format_largest(format) : format_nan(format);
}

static bool rounds_outward(Rounding rounding, bool negative) {
  return rounding == (negative ? ROUND_DOWN : ROUND_UP);
}

static Bits shift_rounding(Bits significand, int shift, bool negative, Rounding rounding) {
  if (shift <= 0)
    return significand << -shift;
  if (shift > 128)
    return rounds_outward(rounding, negative);
  Bits kept = shift == 128 ? 0 : significand >> shift;
  Bits lost = significand & bits_ones(shift), half = (Bits)1 << (shift - 1);
  if (rounding == ROUND_EVEN)
    return kept + (lost > half || (lost == half && (kept & 1)));
  if (rounding == ROUND_AWAY)
    return kept + (lost >= half);
  return kept + (lost && rounds_outward(rounding, negative));
}

Bits format_round(Format format, bool negative, Bits significand, int exponent, Rounding rounding) {
  const FormatLayout *layout = &format_layouts[format];
  bool exponent_only = layout->specials == SPECIALS_EXPONENT_ONLY;
  if (exponent_only && negative)
    return format_nan(format);
  Bits magnitude = 0;
  if (significand) {
    int lowest = exponent_only ? 0 : 1;
    int biased = exponent + (int)bits_length(significand) - 1 + layout->bias;
    biased = biased < lowest ? lowest : biased;
    int shift = biased - layout->bias - (int)layout->mantissa - exponent;
    // The hidden bit, and a carry out of the mantissa, add themselves to the exponent field.
    Wide sum = (Wide)shift_rounding(significand, shift, negative, rounding) +
               (Wide)(biased - 1) * ((Wide)1 << layout->mantissa);
    magnitude = sum < 0 ? 0 : (Bits)sum;
  }
  if (magnitude > format_largest(format)) {
    if (rounding == ROUND_EVEN || rounding == ROUND_AWAY || rounds_outward(rounding, negative))
      return infinite(format, negative);
    magnitude = format_largest(format);
  }
  if (!magnitude && layout->specials == SPECIALS_NAN_MINUS_ZERO)
    return 0;
  return negative ? magnitude | sign_bit(layout) : magnitude;
}

Bits format_encode(Format format, double value, Rounding rounding) {
  if (isnan(value))
    return format_nan(format);
  uint64_t word;
  memcpy(&word, &value, sizeof word);
  if (format == FORMAT_F64)
    return word;
  if (isinf(value))
    return infinite(format, value < 0);
  int exponent = (int)(word >> 52 & 0x7ff);
  uint64_t significand = (word & (uint64_t)bits_ones(52)) | (uint64_t)(exponent != 0) << 52;
  return format_round(format, word >> 63, significand, (exponent ? exponent : 1) - 1075, rounding);
}
