// The values that a world invents. Each is a pure function of the seed and the input.
#include <math.h>

#include "verify/world.h"

static uint64_t draw(uint64_t *random, uint64_t count) {
  *random = hash_mix(*random, 1);
  return (uint64_t)((Bits)*random * count >> 64);
}

static Bits random_bits(uint64_t *random) {
  return (Bits)draw(random, UINT64_MAX) << 64 | draw(random, UINT64_MAX);
}

static bool near_constant(const World *world, uint64_t *random, Bits *value) {
  if (!world->constants || !world->constants->len || draw(random, 3))
    return false;
  *value = g_array_index(world->constants, Bits, draw(random, world->constants->len));
  *value += (Bits)((Wide)draw(random, 5) / 2 - 1);
  return true;
}

static Bits edge_integer(const World *world, uint64_t *random, unsigned width) {
  Bits value;
  if (near_constant(world, random, &value))
    return value;
  Bits top = (Bits)1 << (width - 1), power = (Bits)1 << draw(random, width);
  const Bits edges[] = {0,         0,       1,     1,         -1,
                        -1,        2,       -2,    top,       top,
                        top - 1,   top + 1, width, width - 1, power,
                        power - 1, -power,  3,     -7,        top - 1 - draw(random, 4)};
  return edges[draw(random, G_N_ELEMENTS(edges))];
}

static Bits invent_integer(const World *world, uint64_t *random, unsigned width) {
  switch (world->style) {
  case STYLE_TINY:
    return draw(random, 4);
  case STYLE_EDGES:
    return edge_integer(world, random, width);
  case STYLE_RANDOM:
    return (Bits)(bits_signed(random_bits(random), width) >>
                  (draw(random, 2) ? draw(random, width) : 0));
  default:
    return width < 4 ? draw(random, 8)
                     : (Bits)((draw(random, 4) ? 1 : -1) * (1 + (Wide)draw(random, 97)));
  }
}

static double small_float(uint64_t *random, Format format) {
  unsigned mantissa = format_layouts[format].mantissa;
  return (double)(1 + draw(random, mantissa > 20 ? 24 : mantissa > 6 ? 5 : 2));
}

static Bits edge_float(const World *world, uint64_t *random, Format format, double sign) {
  const FormatLayout *layout = &format_layouts[format];
  Bits value;
  if (near_constant(world, random, &value))
    return value;
  double largest = format_decode(format, format_largest(format)),
         whole = ldexp(1, (int)layout->mantissa);
  const double edges[] = {0,
                          0,
                          0,
                          1,
                          1,
                          INFINITY,
                          INFINITY,
                          NAN,
                          NAN,
                          0.5,
                          1.5,
                          2.5,
                          0.625,
                          2,
                          3,
                          0.1,
                          largest,
                          format_decode(format, 1),
                          ldexp(1, 1 - layout->bias),
                          whole + 1,
                          whole - 0.5,
                          1 + 1 / whole,
                          0.5 - 0.25 / whole,
                          ldexp(1, 7 + 8 * (int)draw(random, 8))};
  return format_encode(format, sign * edges[draw(random, G_N_ELEMENTS(edges))], ROUND_EVEN);
}

static Bits invent_float(const World *world, uint64_t *random, Format format) {
  double sign =
             draw(random, 3) || format_layouts[format].specials == SPECIALS_EXPONENT_ONLY ? 1 : -1,
         value;
  switch (world->style) {
  case STYLE_TINY:
    value = (double)draw(random, 4);
    break;
  case STYLE_EDGES:
    return edge_float(world, random, format, sign);
  case STYLE_RANDOM:
    if (!draw(random, 4))
      return random_bits(random);
    value = sign * ldexp(1 + (double)draw(random, 1ULL << 52) * 0x1p-52, (int)draw(random, 10) - 5);
    break;
  case STYLE_CANCELLING:
    value =
        ldexp(draw(random, 2) ? 1 : -1,
              (int)draw(random, 3) + (draw(random, 2) ? 0 : (int)format_layouts[format].mantissa));
    break;
  default:
    value = sign * small_float(random, format);
  }
  return format_encode(format, value, ROUND_EVEN);
}

Bits world_tame(const InputType *type, Bits value) {
  double number = format_is_float(type->format) ? format_decode(type->format, value) : NAN;
  if (!isfinite(number))
    return value;
  // Sums of products must stay exact, so what is small depends on the format's precision.
  double most = ldexp(1, (int)MIN(format_layouts[type->format].mantissa / 3, 6));
  if (number == trunc(number) && fabs(number) <= most && (number != 0 || !value))
    return value;
  uint64_t random = (uint64_t)value;
  double small = fmin(small_float(&random, type->format), most);
  return format_encode(type->format, copysign(small, number), ROUND_EVEN);
}

static const ArgumentHint *hint_of(const World *world, InputKey key) {
  return world->hints && key.number < world->hints->count ? &world->hints->arguments[key.number]
                                                          : NULL;
}

// Sizes that must agree are often equal, so all that start equal stray together more often than
// not.
static Wide stray(const World *world, uint64_t *random, Wide usual) {
  if (!(world->flags & WORLD_VARIES_SIZES))
    return usual;
  uint64_t shared = hash_mix(world->seed, (uint64_t)usual), habit = world->seed;
  uint64_t *source = draw(&habit, 3) ? &shared : random;
  static const int8_t steps[] = {0, 0, 0, 0, 0, 0, 1, 1, -1, -1, 2, -2, 3};
  return MAX(usual + steps[draw(source, G_N_ELEMENTS(steps))], MIN(usual, 0));
}

static Bits invent_value(const World *world, uint64_t *random, const InputType *type,
                         unsigned count) {
  InputKey key = {.key = type->key};
  unsigned width = type->width ? type->width : bits_length((Bits)type->high) + 1;
  // Half of the random worlds keep their values within a few units in the last place of each other.
  uint64_t shared = world->seed;
  bool is_clustered = world->style == STYLE_RANDOM && draw(&shared, 2);
  Bits nudge = is_clustered ? draw(random, 3) : 0;
  random = is_clustered && type->width ? &shared : random;
  if (format_is_float(type->format))
    return invent_float(world, random, type->format) + nudge;
  bool is_argument = key.role == ROLE_VALUE && !count;
  const ArgumentHint *hint = is_argument ? hint_of(world, key) : NULL;
  bool is_styled = (world->flags & WORLD_STYLES_INDICES) && draw(random, 4);
  if (hint && hint->has_value && !is_styled)
    return (Bits)stray(world, random, hint->value);
  if (type->format == FORMAT_INDEX && !is_styled && !(is_argument && world->hints))
    return draw(random, world->flags & WORLD_VARIES_SIZES || !is_argument ? 4 : 2);
  Bits value = invent_integer(world, random, width);
  return type->width ? value + nudge : (Bits)bits_signed(value, width);
}

Bits world_invent(const World *world, const InputType *type, unsigned count, const Bits *at) {
  InputKey key = {.key = type->key};
  if (key.is_poison && !(world->flags & WORLD_POISONS))
    return false;
  uint64_t random = hash_mix(world->seed, type->key), shared = world->seed;
  for (unsigned i = 0; i < count; i++)
    random = hash_mix(random, (uint64_t)at[i]);
  if (key.is_poison)
    return !draw(&random, count ? 6 : 4) && (type->format != FORMAT_INDEX || !draw(&random, 2));
  const ArgumentHint *hint = hint_of(world, key);
  bool varies = world->flags & WORLD_VARIES_SIZES;
  switch (key.role) {
  case ROLE_SIZE:
    if (hint && hint->has_sizes && key.part < HINT_MAXIMUM_RANK)
      return (Bits)stray(world, &random, hint->sizes[key.part]);
    return (Bits)stray(world, &random, 2 + (Wide)draw(&shared, 3));
  case ROLE_RESULT_SIZE:
    return 2 + draw(&shared, 3);
  case ROLE_STRIDE:
    return (Bits)type->usual * (1 + (varies && draw(&random, 2)));
  case ROLE_OFFSET:
    return key.part ? 0 : draw(&random, 3);
  case ROLE_BASE:
    return world->flags & WORLD_OVERLAPS ? draw(&random, 4) / 2 * draw(&random, 4)
                                         : (Bits)(key.number + 1) << 44;
  case ROLE_GLOBAL_BASE:
    return (world->flags & WORLD_OVERLAPS) && !draw(&random, 3)
               ? 0
               : (Bits)(draw(&random, 1 << 20) + (1 << 21)) << 40;
  case ROLE_VSCALE:
    return world->hints && world->hints->vscale && !varies ? world->hints->vscale
                                                           : 1 + draw(&random, 3);
  case ROLE_FRESH:
    return random_bits(&random) >> (type->width ? 0 : 84);
  default:
    // A long sum is exact in every order only if nearly all of it is zero.
    for (unsigned i = 0; i < count && key.role == ROLE_VALUE && world->style == STYLE_CANCELLING;
         i++)
      if (at[i] > 1 && format_is_float(type->format))
        return 0;
    return invent_value(world, &random, type, count);
  }
}
