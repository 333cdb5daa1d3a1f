// Float arithmetic in every format, against MPFR.
#include <math.h>
#include <mpfr.h>

#include "semantics/terms/float.h"
#include "tests/support/testing.h"

static void every_small_float_survives_a_round_trip(void **state) {
  (void)state;
  for (Format format = FORMAT_F16; format < FORMAT_COUNT; format++) {
    for (Bits bits = 0; bits <= bits_ones(format_layouts[format].width); bits++) {
      double value = format_decode(format, bits);
      assert_true(format_encode(format, value, ROUND_EVEN) ==
                  (isnan(value) ? format_nan(format) : bits));
    }
  }
}

static void limits_are_those_of_the_specifications(void **state) {
  (void)state;
  const struct {
    Format format;
    double largest, least;
  } limits[] = {{FORMAT_F16, 65504, 0x1p-24},
                {FORMAT_Float8E5M2, 57344, 0x1p-16},
                {FORMAT_Float8E4M3FN, 448, 0x1p-9},
                {FORMAT_Float8E4M3FNUZ, 240, 0x1p-10},
                {FORMAT_Float8E5M2FNUZ, 57344, 0x1p-17},
                {FORMAT_Float8E4M3B11FNUZ, 30, 0x1p-13},
                {FORMAT_Float6E2M3FN, 7.5, 0.125},
                {FORMAT_Float6E3M2FN, 28, 0.0625},
                {FORMAT_Float4E2M1FN, 6, 0.5},
                {FORMAT_Float8E8M0FNU, 0x1p127, 0x1p-126}};
  for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
    assert_true(format_decode(limits[i].format, format_largest(limits[i].format)) ==
                limits[i].largest);
    assert_true(format_decode(limits[i].format, 1) == limits[i].least);
  }
}

static double reference(FloatOperation operation, const double *in, Bits integer) {
  static const mpfr_rnd_t modes[] = {MPFR_RNDN, MPFR_RNDD, MPFR_RNDU, MPFR_RNDZ};
  const FormatLayout *layout = &format_layouts[operation.format];
  mpfr_rnd_t mode = modes[operation.rounding];
  MPFR_DECL_INIT(x, 128);
  MPFR_DECL_INIT(y, 53);
  MPFR_DECL_INIT(z, 53);
  mpfr_t result;
  mpfr_init2(result, layout->mantissa + 1);
  mpfr_set_d(x, in[0], MPFR_RNDN);
  mpfr_set_d(y, in[1], MPFR_RNDN);
  mpfr_set_d(z, in[2], MPFR_RNDN);
  if (operation.code == FLOAT_FROM_UNSIGNED) {
    mpfr_set_ui_2exp(x, (uint64_t)(integer >> 64), 64, MPFR_RNDN);
    mpfr_add_ui(x, x, (uint64_t)integer, MPFR_RNDN);
  }
  int inexact = operation.code == FLOAT_ADD           ? mpfr_add(result, x, y, mode)
                : operation.code == FLOAT_MULTIPLY    ? mpfr_mul(result, x, y, mode)
                : operation.code == FLOAT_DIVIDE      ? mpfr_div(result, x, y, mode)
                : operation.code == FLOAT_FUSED       ? mpfr_fma(result, x, y, z, mode)
                : operation.code == FLOAT_SQUARE_ROOT ? mpfr_sqrt(result, x, mode)
                                                      : mpfr_set(result, x, mode);
  mpfr_exp_t lowest = mpfr_get_emin(), highest = mpfr_get_emax();
  mpfr_set_emin(2 - layout->bias - (int)layout->mantissa);
  mpfr_set_emax(layout->bias + 1);
  mpfr_subnormalize(result, mpfr_check_range(result, inexact, mode), mode);
  double value = mpfr_get_d(result, MPFR_RNDN);
  mpfr_set_emin(lowest);
  mpfr_set_emax(highest);
  mpfr_clear(result);
  return value;
}

static void arithmetic_rounds_once(void **state) {
  (void)state;
  const FloatCode codes[] = {FLOAT_ADD,         FLOAT_MULTIPLY, FLOAT_DIVIDE,       FLOAT_FUSED,
                             FLOAT_SQUARE_ROOT, FLOAT_CONVERT,  FLOAT_FROM_UNSIGNED};
  Terms *terms = terms_new();
  Term wide = term_constant(terms, 128, 0);
  uint64_t random = 1;
  for (unsigned i = 0; i < 200000; i++) {
    FloatOperation operation = {{codes[i % G_N_ELEMENTS(codes)], FORMAT_F32 + i % 8}};
    bool converts = operation.code == FLOAT_CONVERT;
    operation.source = converts ? FORMAT_F32 : 0;
    operation.rounding = converts ? i / 56 % 4 : ROUND_EVEN;
    Format from = converts ? FORMAT_F32 : operation.format;
    Bits values[3];
    double in[3];
    for (int k = 0; k < 3; k++) {
      random = hash_mix(random, i);
      in[k] = format_decode(from, values[k] = random & bits_ones(format_layouts[from].width));
    }
    if (operation.code == FLOAT_FROM_UNSIGNED)
      values[0] = ((Bits)random << 64 | hash_mix(random, 0)) >> random % 128;
    double actual =
        format_decode(operation.format, float_compute(terms, operation, 0, &wide, values));
    double expected = reference(operation, in, values[0]);
    if (!(isnan(actual) && isnan(expected)) &&
        (actual != expected || signbit(actual) != signbit(expected)))
      fail_msg("operation %u in format %u on %a, %a, %a gives %a, not %a", operation.code,
               operation.format, in[0], in[1], in[2], actual, expected);
  }
  terms_free(terms);
  mpfr_free_cache();
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_small_float_survives_a_round_trip),
      cmocka_unit_test(limits_are_those_of_the_specifications),
      cmocka_unit_test(arithmetic_rounds_once),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
