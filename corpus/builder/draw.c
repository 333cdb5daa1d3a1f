// Draws sizes, types and permutations within the scope.
#include "corpus/builder/builder.h"

#include <string.h>

const char *draw_option(Builder *b, const char *const *options, int count) {
  return chance(b, CORNER) ? options[choices_variant(b->choices, count)] : "";
}

void draw_style(Builder *b) {
  // A walk reaches every size from the one style that has them all.
  b->size_style = walking(b) ? SIZES_SMALL : WEIGHTED(b, SIZE_STYLE_WEIGHTS);
  b->dynamic_chance =
      DYNAMIC_CHANCES[walking(b) ? 2 * chance(b, EVEN) : WEIGHTED(b, DYNAMIC_STYLE_WEIGHTS)];
}

bool draw_hidden(Builder *b) {
  return b->dynamic_chance > EVEN ? !chance(b, 100 - b->dynamic_chance)
                                  : chance(b, b->dynamic_chance);
}

static int draw_size_between(Builder *b, int minimum, int maximum) {
  uint8_t weights[G_N_ELEMENTS(SIZE_MENU)];
  maximum = CLAMP(maximum, 1, (int)b->scope->maximum_size);
  for (unsigned i = 0; i < G_N_ELEMENTS(SIZE_MENU); i++)
    weights[i] =
        SIZE_MENU[i] >= minimum && SIZE_MENU[i] <= maximum ? SIZE_WEIGHTS[b->size_style][i] : 0;
  return SIZE_MENU[WEIGHTED(b, weights)];
}

int draw_size(Builder *b) { return draw_size_between(b, 0, INT_MAX); }
int draw_positive_size(Builder *b) { return draw_size_between(b, 1, INT_MAX); }

int draw_divisor(Builder *b, int number) {
  if (number == 0)
    return draw_positive_size(b);
  int divisors[LISTED_ELEMENT_LIMIT], count = 0;
  for (int i = 2; i <= number && count + 1 < LISTED_ELEMENT_LIMIT; i++)
    if (number % i == 0)
      divisors[count++] = i;
  divisors[count++] = 1;
  return divisors[pick(b, count)];
}

int draw_rank(Builder *b, int minimum, int maximum) {
  maximum = MIN(maximum, (int)b->scope->maximum_rank);
  if (minimum >= maximum)
    return minimum;
  uint8_t weights[G_N_ELEMENTS(RANK_MENU)];
  for (unsigned i = 0; i < G_N_ELEMENTS(RANK_MENU); i++)
    weights[i] = RANK_MENU[i] >= minimum && RANK_MENU[i] <= maximum ? RANK_WEIGHTS[i] : 0;
  return RANK_MENU[WEIGHTED(b, weights)];
}

static unsigned draw_member(Builder *b, unsigned members, const uint8_t *all_weights) {
  uint8_t weights[4];
  for (int i = 0; i < 4; i++)
    weights[i] = has_bit(members, i) ? all_weights[i] : 0;
  return WEIGHTED(b, weights);
}

Kind draw_kind(Builder *b, TypeSet set) {
  return draw_member(b, set, set == ANY_TYPE ? CONTROL_KIND_WEIGHTS : KIND_WEIGHTS);
}

Element draw_element(Builder *b, TypeSet set) {
  bool all = b->scope->all_types;
  switch (draw_member(b, set / OF_INTEGER, CLASS_WEIGHTS)) {
  case CLASS_INTEGER: {
    int width = WIDTH_MENU[all ? WEIGHTED(b, WIDTH_WEIGHTS) : (unsigned)pick(b, 2)];
    return width ? width : 2 + (int)choices_variant(b->choices, 127);
  }
  case CLASS_FLOAT:
    return F32 + (all ? (int)WEIGHTED(b, FLOAT_WEIGHTS) : pick(b, 2));
  case CLASS_INDEX:
    return INDEX;
  default:
    return I1;
  }
}

void draw_dimension(Builder *b, Type *type) {
  int limit = b->size_style == SIZES_LARGE ? LARGE_ELEMENT_LIMIT : ELEMENT_LIMIT;
  bool vector = type->kind == KIND_VECTOR;
  int size = draw_size_between(b, vector, limit / MAX(type_count(type), 1));
  type_add(type, size, !vector && draw_hidden(b));
}

Type draw_shape(Builder *b, Kind kind, Element element, int rank) {
  Type type = {.kind = kind, .element = element};
  while (type.rank < rank)
    draw_dimension(b, &type);
  if (kind == KIND_VECTOR && rank > 0 && chance(b, SCALABLE))
    type.hidden =
        chance(b, EVEN) ? (unsigned)pick_between(b, 1, (int)low_bits(rank)) : 1U << (rank - 1);
  return type;
}

Type draw_type(Builder *b, TypeSet set, int minimum_rank, int maximum_rank) {
  Kind kind = draw_kind(b, set);
  Element element = draw_element(b, set);
  int rank = kind == KIND_SCALAR ? 0 : draw_rank(b, minimum_rank, maximum_rank);
  return draw_shape(b, kind, element, rank);
}

// Rows with gaps between them, so that no two elements overlap.
void draw_layout(Builder *b, Type *type) {
  type->layout.strided = true;
  type->layout.offset = draw_hidden(b) ? DYNAMIC : pick(b, 3);
  int stride = chance(b, CORNER) ? 2 : 1;
  for (int i = type->rank - 1; i >= 0; i--) {
    type->layout.strides[i] = stride = chance(b, RARE) ? DYNAMIC : stride;
    int gap = chance(b, CORNER);
    stride =
        has_bit(type->hidden, i) ? DYNAMIC : stated_product(stride, MAX(type->sizes[i], 1) + gap);
  }
}

Type redraw_hidden(Builder *b, const Type *type) {
  Type result = *type;
  if (type->rank > 0)
    result.hidden ^= low_bits(type->rank) & (unsigned)pick_between(b, 1, 1 << type->rank);
  return result;
}

unsigned draw_subset(Builder *b, int count, int members) {
  unsigned subset = 0;
  for (int taken = 0; taken < members; taken++) {
    int skip = pick(b, count - taken), position = count - 1;
    while (has_bit(subset, position) || skip-- > 0)
      position--;
    subset |= 1U << position;
  }
  return subset;
}

// Real programs mostly tile or pad some dimensions only, which independent choices seldom give.
unsigned draw_spared_dimensions(Builder *b, int rank) {
  return rank > 1 && !walking(b) && chance(b, OFTEN) ? draw_subset(b, rank, 1 + pick(b, rank - 1))
                                                     : 0;
}

void invert_permutation(int count, const int *permutation, int *inverse) {
  for (int i = 0; i < count; i++)
    inverse[permutation[i]] = i;
}

// One choice among all permutations. The plain one reverses.
static void draw_fresh_permutation(Builder *b, int count, int *permutation) {
  int total = 1;
  for (int i = 0; i < count; i++) {
    permutation[i] = count - 1 - i;
    total *= i + 1;
  }
  for (int i = 0, code = pick(b, total); i < count; code /= count - i, i++) {
    int other = i + code % (count - i), held = permutation[i];
    permutation[i] = permutation[other];
    permutation[other] = held;
  }
}

void draw_permutation(Builder *b, int count, int *permutation) {
  Echo *echo = &b->echo;
  if (count < 3 || echo->permutation_count != count || !chance(b, EVEN))
    draw_fresh_permutation(b, count, permutation);
  else if (chance(b, EVEN))
    memcpy(permutation, echo->permutation, count * sizeof(int));
  else
    invert_permutation(count, echo->permutation, permutation);
  echo->permutation_count = count;
  memcpy(echo->permutation, permutation, count * sizeof(int));
}

int hinted_vscale(Builder *b) {
  if (!b->vscale)
    b->vscale = chance(b, CORNER) ? 1 : 2;
  return b->vscale;
}

int vector_lanes(Builder *b, const Type *vector, int dimension) {
  return vector->sizes[dimension] * (has_bit(vector->hidden, dimension) ? hinted_vscale(b) : 1);
}

unsigned draw_added_dimensions(Builder *b, const Type *type, bool is_larger, Type *larger) {
  *larger = *type;
  if (is_larger)
    return type->rank ? (1 + (unsigned)pick(b, 1 << type->rank)) & low_bits(type->rank) : 0;
  int extra = (1 + pick(b, 3)) % 3;
  unsigned added = draw_subset(b, type->rank + extra, extra);
  *larger = type_begin(type->kind, type);
  for (int i = 0, kept = 0; i < type->rank + extra; i++)
    if (has_bit(added, i))
      draw_dimension(b, larger);
    else
      type_add_from(larger, type, kept++);
  return added;
}
