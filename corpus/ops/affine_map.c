// Affine maps, and the ops that compute indices with them.
#include "corpus/ops/common.h"

#include <string.h>

AffineMap affine_map_begin(bool inline_operands) {
  return (AffineMap){.inline_operands = inline_operands, .results = g_string_sized_new(64)};
}

// Writes into the map's results, where `emit` does not reach.
#define EMIT_RESULT(b, map, ...)                                                                   \
  ((b)->out = (map)->results, emit(b, __VA_ARGS__), (b)->out = (b)->body)

static void emit_operand(Builder *b, AffineMap *map, Value *value, bool symbol) {
  Values *list = symbol ? &map->symbols : &map->dimensions;
  int position = values_find(list, value);
  if (map->inline_operands) {
    if (position == list->count && list->count < LISTED_ELEMENT_LIMIT)
      values_add(list, value);
    EMIT_RESULT(b, map, symbol ? "symbol($v)" : "$v", value);
    return;
  }
  // The same value twice in the list is a case of its own.
  if (position == list->count || (list->count < MAXIMUM_RANK && chance(b, CORNER)))
    position = list->count < LISTED_ELEMENT_LIMIT ? (values_add(list, value), list->count - 1) : 0;
  EMIT_RESULT(b, map, symbol ? "s$d" : "d$d", position);
}

static void emit_leaf(Builder *b, AffineMap *map, Value *value) {
  emit_operand(b, map, value, value->depth == 0 && chance(b, EVEN));
}

static Value *any_index(Builder *b, const AffineMap *map) {
  int count = map->dimensions.count + map->symbols.count;
  if (count > 0 && chance(b, EVEN)) {
    int which = pick(b, count) - map->dimensions.count;
    return which < 0 ? map->dimensions.at[-which - 1] : map->symbols.at[which];
  }
  return b->affine_only || (!b->subject && chance(b, CORNER)) ? index_within(b, 0, 8)
                                                              : operand(b, &INDEX_TYPE);
}

// The right side of a product or quotient: a constant, or now and then a positive symbol.
static void emit_factor(Builder *b, AffineMap *map, bool positive) {
  static const int factors[] = {2, 3, 4, 1, 6, 8, -1, -2};
  int factor = factors[pick(b, G_N_ELEMENTS(factors) - 2 * positive)];
  Value *symbol = chance(b, CORNER)
                      ? (chance(b, OFTEN) ? known_constant : known_argument)(b, INDEX, factor)
                      : NULL;
  // Written inline, a value that has been a dimension stays one. A full list may lack some.
  int position = values_find(&map->dimensions, symbol);
  if (symbol && (!map->inline_operands ||
                 (position == map->dimensions.count && position < LISTED_ELEMENT_LIMIT)))
    emit_operand(b, map, symbol, true);
  else
    EMIT_RESULT(b, map, "$d", factor);
}

static void emit_expression(Builder *b, AffineMap *map, int depth) {
  enum { LEAF, SUM, OFFSET, PRODUCT, DIFFERENCE, FLOOR, CEILING, REMAINDER, CONSTANT };
  static const uint8_t weights[] = {12, 8, 5, 7, 3, 3, 2, 3, 2};
  static const char *const signs[] = {"",    " + ",        " + ",       " * ",
                                      " - ", " floordiv ", " ceildiv ", " mod "};
  unsigned form = depth == 0 ? LEAF : WEIGHTED(b, weights);
  if (form == LEAF) {
    emit_leaf(b, map, any_index(b, map));
    return;
  }
  if (form == CONSTANT) {
    EMIT_RESULT(b, map, "$d", pick(b, 6));
    return;
  }
  EMIT_RESULT(b, map, "(");
  emit_expression(b, map, depth - 1);
  EMIT_RESULT(b, map, "$s", signs[form]);
  if (form == SUM || form == DIFFERENCE)
    emit_expression(b, map, depth - 1);
  else if (form == OFFSET)
    EMIT_RESULT(b, map, "$d", (pick(b, 8) + 4) % 8 - 3);
  else
    emit_factor(b, map, form != PRODUCT);
  EMIT_RESULT(b, map, ")");
}

static void begin_result(Builder *b, AffineMap *map) {
  if (map->results->len)
    EMIT_RESULT(b, map, ", ");
}

void affine_map_add_any(Builder *b, AffineMap *map) {
  begin_result(b, map);
  emit_expression(b, map, map->results->len ? 2 : 3);
}

void affine_map_add_within(Builder *b, AffineMap *map, int low, int high) {
  enum { OPERAND, CONSTANT, SCALED, REVERSED, QUOTIENT, WRAPPED, SUM };
  static const uint8_t weights[] = {12, 8, 3, 1, 1, 2, 1}, in_loop[] = {24, 3, 6, 2, 1, 2, 2};
  bool was_affine_only = b->affine_only;
  b->affine_only = true;
  begin_result(b, map);
  unsigned form = b->depth ? WEIGHTED(b, in_loop) : WEIGHTED(b, weights);
  int span = high - low;
  if (form == OPERAND) {
    emit_leaf(b, map, index_within(b, low, high));
  } else if (form == CONSTANT) {
    EMIT_RESULT(b, map, "$d", pick_between(b, low, high));
  } else if (form == SCALED) {
    int scale = pick_between(b, 1, 2), offset = pick(b, span + 1);
    emit_leaf(b, map, index_within(b, 0, (span - offset) / scale));
    EMIT_RESULT(b, map, " * $d + $d", scale, low + offset);
  } else if (form == REVERSED) {
    EMIT_RESULT(b, map, "$d - ", high);
    emit_leaf(b, map, index_within(b, 0, span));
  } else if (form == QUOTIENT) {
    emit_leaf(b, map, index_within(b, 2 * low, 2 * high + 1));
    EMIT_RESULT(b, map, " floordiv 2");
  } else if (form == WRAPPED) {
    emit_expression(b, map, 1);
    EMIT_RESULT(b, map, " mod $d + $d", span + 1, low);
  } else {
    emit_leaf(b, map, index_within(b, low, low + span / 2));
    EMIT_RESULT(b, map, " + ");
    emit_leaf(b, map, index_within(b, 0, span - span / 2));
  }
  b->affine_only = was_affine_only;
}

static void emit_names(Builder *b, const char *prefix, int count) {
  for (int i = 0; i < count; i++)
    emit(b, i ? ", $s$d" : "$s$d", prefix, i);
}

static void emit_parameters(Builder *b, const AffineMap *map) {
  emit(b, "(");
  emit_names(b, "d", map->dimensions.count);
  emit(b, ")[");
  emit_names(b, "s", map->symbols.count);
  emit(b, "]");
}

void emit_affine_map(Builder *b, AffineMap *map) {
  if (map->inline_operands) {
    emit(b, "$s", map->results->str);
  } else {
    emit(b, map->is_set ? "affine_set<" : "affine_map<");
    emit_parameters(b, map);
    emit(b, map->is_set ? " : ($s)>($V)[$V]" : " -> ($s)>($V)[$V]", map->results->str,
         &map->dimensions, &map->symbols);
  }
  g_string_free(map->results, true);
}

// The variant is the greatest number of results.
static Value *write_map_op(Builder *b, const Request *request) {
  AffineMap map = affine_map_begin(false);
  int most = (int)request->recipe->variant;
  for (int count = most == 1 ? 1 : 1 + (1 + pick(b, most)) % most; count > 0; count--)
    affine_map_add_any(b, &map);
  Value *result = begin_op(b, &INDEX_TYPE);
  emit(b, "$s ", request->name);
  emit_affine_map(b, &map);
  return end_op(b, result);
}

typedef struct {
  int count;
  bool bounded; // the outermost entry is written
  Mixed entries[MAXIMUM_RANK];
} Basis;

// A neighbour's basis is repeated whole, or with entries merged, added or changed.
static Basis draw_basis(Builder *b) {
  Echo *echo = &b->echo;
  if (!echo->basis_count || !echoes(b)) {
    echo->basis_count = 1 + (1 + pick(b, 4)) % 4;
    for (int i = 0; i < echo->basis_count; i++)
      echo->basis[i] = draw_positive_size(b);
  } else if (chance(b, EVEN)) {
    int last = echo->basis_count - 1, form = pick(b, 4);
    if (form == 0 && last > 0)
      echo->basis[last - 1] *= echo->basis[--echo->basis_count];
    else if (form == 1 && last < 4)
      echo->basis[echo->basis_count++] = draw_positive_size(b);
    else
      echo->basis[form == 2 ? 0 : last] = draw_positive_size(b);
  }
  for (int i = echo->basis_count - 1, total = 1; i >= 0; total *= echo->basis[i--])
    echo->basis[i] = MIN(echo->basis[i], GROWTH_ELEMENT_LIMIT / total);
  Basis basis = {echo->basis_count, !chance(b, OFTEN)};
  for (int i = 0; i < basis.count; i++)
    basis.entries[i] = mixed_equal(b, echo->basis[i], (i > 0 || basis.bounded) && draw_hidden(b));
  return basis;
}

static void emit_basis(Builder *b, const Basis *basis) {
  emit(b, "(");
  for (int i = !basis->bounded; i < basis->count; i++)
    emit(b, i > !basis->bounded ? ", $m" : "$m", &basis->entries[i]);
  emit(b, ")");
}

static Values emit_delinearize(Builder *b, const Basis *basis) {
  int total = 1;
  Values results = {0};
  for (int i = 0; i < basis->count; i++)
    total *= basis->entries[i].number;
  Value *linear =
      !b->subject && chance(b, CORNER) ? index_within(b, 0, total - 1) : operand(b, &INDEX_TYPE);
  for (int i = 0; i < basis->count; i++) {
    values_add(&results, new_value(b, &INDEX_TYPE));
    if (linear->known && linear->low >= 0 && linear->high < total)
      with_range(results.at[i], 0, basis->entries[i].number - 1);
  }
  emit(b, "$N = affine.delinearize_index $v into ", &results, linear);
  emit_basis(b, basis);
  emit(b, " : $Y", &results);
  end_op_with(b, &results);
  return results;
}

static Value *write_delinearize(Builder *b, const Request *request) {
  (void)request;
  Basis basis = draw_basis(b);
  Values results = emit_delinearize(b, &basis);
  return results.at[pick(b, results.count)];
}

static Value *write_linearize(Builder *b, const Request *request) {
  (void)request;
  Basis basis = draw_basis(b);
  // One producer may give several of the operands, which drawing them one by one would miss.
  Values parts = {0}, indices = {0};
  if (b->budget > 0 && chance(b, OFTEN)) {
    b->budget--;
    Basis inner = draw_basis(b);
    parts = emit_delinearize(b, &inner);
  }
  int shift = parts.count && chance(b, EVEN) ? parts.count - basis.count : 0;
  for (int i = 0; i < basis.count; i++) {
    if (i + shift >= 0 && i + shift < parts.count && !chance(b, CORNER))
      values_add(&indices, parts.at[i + shift]);
    else if (b->subject || chance(b, OFTEN))
      values_add(&indices, operand(b, &INDEX_TYPE));
    else
      values_add(&indices, index_within(b, 0, basis.entries[i].number - 1));
  }
  Value *result = begin_op(b, &INDEX_TYPE);
  emit(b, "affine.linearize_index $s[$V] by ", chance(b, EVEN) ? "disjoint " : "", &indices);
  emit_basis(b, &basis);
  emit(b, " : index");
  return end_op(b, result);
}

const Recipe affine_map_recipes[] = {{"affine.apply", write_map_op, INDICES, INDICES, 1},
                                     {"affine.min affine.max", write_map_op, INDICES, INDICES, 3},
                                     {0}};

const Recipe affine_index_recipes[] = {
    {"affine.delinearize_index", write_delinearize, INDICES, INDICES},
    {"affine.linearize_index", write_linearize, INDICES, INDICES},
    {0}};
