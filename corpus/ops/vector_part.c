// Vector ops that take out or put in a part: an element, a row, or a box.
#include "corpus/ops/common.h"

// Relates a vector to what is left when leading dimensions are indexed; returns how many are.
static int relate_row(Builder *b, const Type *type, bool is_whole, Type *whole, Type *row) {
  if (is_whole) {
    int indexed = type->rank ? (1 + pick(b, type->rank + 1)) % (type->rank + 1) : 0;
    indexed = indexed || chance(b, OFTEN) ? indexed : type->rank;
    *whole = *type;
    *row = type_select(type, ~low_bits(indexed));
    row->kind = row->rank ? KIND_VECTOR : KIND_SCALAR;
    return indexed;
  }
  const Type *last = &b->echo.position_type;
  *row = *type;
  if (last->kind == KIND_VECTOR && last->rank > type->rank && last->element == type->element) {
    Type rest = type_select(last, ~low_bits(last->rank - type->rank));
    if (type_same_sizes(&rest, type) && rest.hidden == type->hidden && chance(b, EVEN)) {
      *whole = *last;
      return last->rank - type->rank;
    }
  }
  *whole = draw_shape(b, KIND_VECTOR, type->element, chance(b, RARE) ? 0 : pick_between(b, 1, 2));
  for (int i = 0; i < type->rank; i++)
    type_add_from(whole, type, i);
  return whole->rank - type->rank;
}

static void draw_position(Builder *b, const Type *whole, int count, Mixed *position) {
  bool dynamic = chance(b, CORNER);
  for (int i = 0; i < count; i++) {
    int number = chance(b, VERY_RARE) ? -1 : pick(b, whole->sizes[i]);
    position[i] = mixed_equal(b, number, dynamic && !chance(b, OFTEN));
  }
  b->echo.position_type = *whole;
  b->echo.position.count = 0;
}

static bool is_rankless_vector(const Type *type) {
  return type->kind == KIND_VECTOR && type->rank == 0;
}

static Value *write_extract(Builder *b, const Request *request) {
  if (!request->forward && is_rankless_vector(&request->type))
    return NULL;
  Type whole, row;
  Mixed position[MAXIMUM_RANK];
  int count = relate_row(b, &request->type, request->forward, &whole, &row);
  draw_position(b, &whole, count, position);
  Value *source = operand(b, &whole);
  return emit_op(b, &row, "vector.extract $v$M : $R from $t", source, count, position, source);
}

static Value *write_insert(Builder *b, const Request *request) {
  bool is_whole = request->type.kind == KIND_VECTOR &&
                  (!request->forward || request->type.rank == 0 || chance(b, EVEN));
  Type whole, row;
  Mixed position[MAXIMUM_RANK];
  int count = relate_row(b, &request->type, is_whole, &whole, &row);
  draw_position(b, &whole, count, position);
  Value *part = operand(b, &row), *destination = operand(b, &whole);
  return emit_op(b, &whole, "vector.insert $v, $v$M : $t into $R", part, destination, count,
                 position, part);
}

// Relates a vector to a box in it that has the same rank. Scalable dimensions stay whole.
static void relate_box(Builder *b, const Type *type, bool is_whole, Type *whole, Type *box,
                       int *offsets) {
  *whole = *box = *type;
  for (int i = 0; i < type->rank; i++) {
    if (!has_bit(type->hidden, i) && !chance(b, EVEN)) {
      if (is_whole)
        box->sizes[i] =
            chance(b, EVEN) ? draw_divisor(b, type->sizes[i]) : pick_between(b, 1, type->sizes[i]);
      else
        whole->sizes[i] += chance(b, EVEN) ? type->sizes[i] : pick_between(b, 1, 2);
    }
    int room = whole->sizes[i] - box->sizes[i];
    offsets[i] =
        chance(b, EVEN) ? pick(b, room / box->sizes[i] + 1) * box->sizes[i] : pick(b, room + 1);
  }
}

static const int ones[MAXIMUM_RANK] = {1, 1, 1, 1, 1, 1, 1, 1};

static Value *write_extract_box(Builder *b, const Request *request) {
  Type whole, box;
  int offsets[MAXIMUM_RANK], count = request->type.rank;
  relate_box(b, &request->type, request->forward, &whole, &box, offsets);
  while (count > 1 && box.sizes[count - 1] == whole.sizes[count - 1] && chance(b, EVEN))
    count--;
  Value *source = operand(b, &whole);
  return emit_op(
      b, &box,
      "vector.extract_strided_slice $v {offsets = $L, sizes = $L, strides = $L} : $t to $R", source,
      count, offsets, count, box.sizes, count, ones, source);
}

static Value *write_insert_box(Builder *b, const Request *request) {
  bool is_whole = !request->forward || chance(b, EVEN);
  Type whole, box;
  int offsets[MAXIMUM_RANK];
  relate_box(b, &request->type, is_whole, &whole, &box, offsets);
  // The box may leave out leading dimensions.
  if (is_whole && chance(b, OFTEN))
    box = type_select(&box, ~low_bits(pick(b, box.rank)));
  Value *part = operand(b, &box), *destination = operand(b, &whole);
  return emit_op(b, &whole,
                 "vector.insert_strided_slice $v, $v {offsets = $L, strides = $L} : $t into $R",
                 part, destination, whole.rank, offsets, box.rank, ones, part);
}

// The variant says that it inserts.
static Value *write_scalable_part(Builder *b, const Request *request) {
  Type part = request->type, whole = request->type;
  if (request->recipe->variant && !request->root && !whole.hidden)
    return NULL;
  whole.hidden = 1;
  if (request->recipe->variant) {
    part.sizes[0] = draw_divisor(b, whole.sizes[0]);
    part.hidden = chance(b, EVEN);
  } else {
    whole.sizes[0] *= pick_between(b, 1, 2);
  }
  int position = pick(b, whole.sizes[0] / part.sizes[0]) * part.sizes[0];
  Value *source = operand(b, &whole);
  if (!request->recipe->variant)
    return emit_op(b, &part, "vector.scalable.extract $v[$d] : $R from $t", source, position,
                   source);
  Value *inserted = operand(b, &part);
  return emit_op(b, &whole, "vector.scalable.insert $v, $v[$d] : $t into $R", inserted, source,
                 position, inserted);
}

static bool is_listable(const Type *type) {
  return !type->hidden && type_count(type) <= LISTED_ELEMENT_LIMIT / 2;
}

static Values emit_to_elements(Builder *b, const Type *type) {
  Type element = scalar_type(type->element);
  Value *source = operand(b, type);
  Values elements = {0};
  while (elements.count < type_count(type))
    values_add(&elements, new_value(b, &element));
  emit(b, "$N = vector.to_elements $u", &elements, source);
  end_op_with(b, &elements);
  return elements;
}

static Value *write_to_elements(Builder *b, const Request *request) {
  Type type = request->forward
                  ? request->type
                  : draw_shape(b, KIND_VECTOR, request->type.element, draw_rank(b, 0, 2));
  if (!is_listable(&type))
    return NULL;
  Values elements = emit_to_elements(b, &type);
  return elements.at[pick(b, elements.count)];
}

static Values emit_extracts(Builder *b, const Type *type) {
  Type element = scalar_type(type->element);
  Value *source = operand(b, type);
  Values elements = {0};
  while (elements.count < type_count(type)) {
    int position[MAXIMUM_RANK];
    for (int i = type->rank - 1, rest = elements.count; i >= 0; rest /= type->sizes[i--])
      position[i] = rest % type->sizes[i];
    values_add(&elements, emit_op(b, &element, "vector.extract $v$L : $R from $t", source,
                                  type->rank, position, source));
  }
  return elements;
}

// The elements come one by one, or all from one vector but for a few.
static Value *write_from_elements(Builder *b, const Request *request) {
  if (!is_listable(&request->type))
    return NULL;
  Values elements = {type_count(&request->type)};
  int form = pick(b, 4);
  if (form >= 2) {
    Type source = chance(b, EVEN) ? draw_same_count(b, &request->type) : request->type;
    elements = form == 2 ? emit_to_elements(b, &source) : emit_extracts(b, &source);
  }
  for (int i = 0; i < elements.count; i++)
    if (i > 0 && (form == 1) != chance(b, SELDOM))
      elements.at[i] = elements.at[i - 1];
    else if (form < 2)
      elements.at[i] = scalar_operand(b, request->type.element);
  return emit_op(b, &request->type, "vector.from_elements $V : $R", &elements);
}

const Recipe vector_part_recipes[] = {
    {"vector.extract", write_extract, VECTORS | SCALAR, VECTORS, .maximum_rank = 5},
    {"vector.insert", write_insert, VECTORS, VECTORS | SCALAR, .maximum_rank = 5},
    {"vector.extract_strided_slice", write_extract_box, VECTORS, VECTORS, .minimum_rank = 1},
    {"vector.insert_strided_slice", write_insert_box, VECTORS, VECTORS, .minimum_rank = 1},
    {0}};

const Recipe vector_element_recipes[] = {
    {"vector.from_elements", write_from_elements, VECTORS},
    {"vector.to_elements", write_to_elements, SCALARS, VECTORS},
    {"vector.scalable.extract", write_scalable_part, VECTORS, .minimum_rank = 1, .maximum_rank = 1},
    {"vector.scalable.insert", write_scalable_part, VECTORS, VECTORS, true, .minimum_rank = 1,
     .maximum_rank = 1},
    {0}};
