// Ops of the tensor dialect that make tensors, query them, or move single elements.
#include "corpus/ops/common.h"

bool container_for(Builder *b, const Request *request, Kind kind, Type *container) {
  const Type *last = &b->echo.position_type;
  if (request->type.kind != KIND_SCALAR)
    *container = request->type;
  else if (last->kind == kind && last->element == request->type.element && echoes(b))
    *container = *last;
  else
    *container = draw_shape(b, kind, request->type.element, draw_rank(b, 0, MAXIMUM_RANK));
  return type_count(container) > 0;
}

static Value *write_empty(Builder *b, const Request *request) {
  Values sizes = hidden_sizes(b, &request->type);
  return emit_op(b, &request->type, "tensor.empty($V) : $R", &sizes);
}

// Backward, any tensor or buffer may be asked for its size.
static Value *queried_operand(Builder *b, const Request *request, int minimum_rank) {
  Type type = request->forward ? request->type
                               : draw_type(b, request->recipe->takes, minimum_rank, MAXIMUM_RANK);
  Value *value = operand(b, &type);
  if (!chance(b, SELDOM))
    return value;
  type = value->type;
  type.unranked = true;
  return emit_op(b, &type, "$s.cast $u to $R", dialect_of(&type), value);
}

// The variant says that it is the rank that is asked for.
Value *write_dim(Builder *b, const Request *request) {
  Value *source = queried_operand(b, request, !request->recipe->variant);
  int rank = source->type.rank;
  if (request->recipe->variant)
    return with_range(emit_op(b, &INDEX_TYPE, "$s $u", request->name, source), rank, rank);
  int dimension = pick(b, rank), size = source->type.sizes[dimension];
  Value *position =
      chance(b, CORNER) ? index_equal(b, dimension) : known_constant(b, INDEX, dimension);
  return with_range(
      emit_op(b, &INDEX_TYPE, "$s $v, $v : $t", request->name, source, position, source), size,
      size);
}

// Changes which sizes a type states and, for a buffer, how much of its layout.
Value *write_shaped_cast(Builder *b, const Request *request) {
  Type other = redraw_hidden(b, &request->type);
  other.layout.strided &= request->forward;
  Value *source = operand(b, request->forward ? &request->type : &other);
  Type result = source->type;
  result.hidden = request->forward ? other.hidden : request->type.hidden;
  if (result.kind == KIND_MEMREF && (result.layout.strided || chance(b, EVEN))) {
    result.layout = type_strides(&source->type);
    unsigned forgotten = pick(b, 2 << result.rank);
    for (int i = 0; i < result.rank; i++)
      result.layout.strides[i] = has_bit(forgotten, i + 1) ? DYNAMIC : result.layout.strides[i];
    result.layout.offset = has_bit(forgotten, 0) ? DYNAMIC : result.layout.offset;
  }
  if (chance(b, SELDOM)) {
    Type unranked = source->type;
    unranked.unranked = true;
    source = emit_op(b, &unranked, "$s $u to $R", request->name, source);
  }
  return emit_op(b, &result, "$s $u to $R", request->name, source);
}

static Value *write_extract(Builder *b, const Request *request) {
  Type type, element = scalar_type(request->type.element);
  if (!container_for(b, request, KIND_TENSOR, &type))
    return NULL;
  Values position = position_in(b, &type, NULL);
  Value *source = operand(b, &type);
  return emit_op(b, &element, "tensor.extract $v[$V] : $t", source, &position, source);
}

static Value *write_insert(Builder *b, const Request *request) {
  Type type, element = scalar_type(request->type.element);
  if (!container_for(b, request, KIND_TENSOR, &type))
    return NULL;
  Values position = position_in(b, &type, NULL);
  Value *scalar = operand(b, &element), *destination = operand(b, &type);
  return emit_op(b, &destination->type, "tensor.insert $v into $v[$V] : $R", scalar, destination,
                 &position);
}

static Value *write_from_elements(Builder *b, const Request *request) {
  Type type = request->type;
  type.hidden = 0;
  if (type_count(&type) > LISTED_ELEMENT_LIMIT / 2)
    return NULL;
  Values elements = {0};
  while (elements.count < type_count(&type))
    values_add(&elements, scalar_operand(b, type.element));
  return emit_op(b, &type, "tensor.from_elements $V : $R", &elements);
}

static Value *write_splat(Builder *b, const Request *request) {
  Values sizes = hidden_sizes(b, &request->type);
  Value *scalar = padding_operand(b, request->type.element);
  return emit_op(b, &request->type,
                 sizes.count ? "tensor.splat $v[$V] : $R" : "tensor.splat $v : $R", scalar, &sizes);
}

// A body that gives an element for each position: `fixed` if that is not null.
static void emit_element_body(Builder *b, const Type *type, Value *fixed) {
  Region region = open_region(b, true);
  Values position = {0};
  for (int i = 0; i < type->rank; i++)
    values_add(&position,
               with_range(new_block_argument(b, &INDEX_TYPE), 0, MAX(type->sizes[i] - 1, 0)));
  emit(b, " {\n^bb0($A):\n", &position);
  Type scalar = scalar_type(type->element);
  Value *element = fixed;
  if (!fixed && position.count && chance(b, EVEN))
    element =
        twist_value(b, convert_element(b, position.at[pick(b, position.count)], type->element));
  else if (!fixed)
    element = operand(b, &scalar);
  close_region(b, region);
  emit(b, "tensor.yield $u\n}", element);
}

static Value *write_generate(Builder *b, const Request *request) {
  Values sizes = hidden_sizes(b, &request->type);
  Value *result = begin_op(b, &request->type);
  emit(b, "tensor.generate $V", &sizes);
  emit_element_body(b, &request->type, NULL);
  emit(b, " : $t", result);
  return end_op(b, result);
}

// Most patterns want one side, or some dimensions, left alone.
static int draw_padding(Builder *b, bool padded, int room) {
  return padded ? (1 + pick(b, MIN(room, 2) + 1)) % (MIN(room, 2) + 1) : 0;
}

Value *write_pad(Builder *b, const Request *request) {
  Type source = request->type, padded = request->type;
  Mixed low[MAXIMUM_RANK], high[MAXIMUM_RANK];
  bool pads_low = chance(b, EVEN);
  unsigned spared = draw_spared_dimensions(b, source.rank);
  for (int i = 0; i < source.rank; i++) {
    int room = request->forward ? 2 : source.sizes[i];
    bool at_end = !has_bit(spared, i), at_start = at_end && pads_low;
    int after = draw_padding(b, at_end, room), before = draw_padding(b, at_start, room - after);
    high[i] = mixed_equal(b, after, at_end && draw_hidden(b));
    low[i] = mixed_equal(b, before, at_start && draw_hidden(b));
    if (request->forward)
      padded.sizes[i] += before + after;
    else
      source.sizes[i] -= before + after;
  }
  Value *fixed = chance(b, CORNER) ? NULL : padding_operand(b, source.element);
  Value *value = operand(b, &source);
  unsigned unknown = value->type.hidden;
  for (int i = 0; i < source.rank; i++)
    unknown |= (unsigned)(low[i].value || high[i].value) << i;
  // The result may state a size that its operands do not, but not the other way round.
  padded.hidden = request->forward && !chance(b, CORNER) ? unknown : unknown & padded.hidden;
  Value *result = begin_op(b, &padded);
  emit(b, "tensor.pad $v $slow$M high$M", value, chance(b, SELDOM) ? "nofold " : "", source.rank,
       low, source.rank, high);
  emit_element_body(b, &padded, fixed);
  emit(b, " : $t to $t", value, result);
  echo_part(b, &padded, &source, low);
  return end_op(b, result);
}

static Value *write_concat(Builder *b, const Request *request) {
  int dimension = pick(b, request->type.rank), count = 1 + (1 + pick(b, 3)) % 3;
  int left = request->type.sizes[dimension], own = pick(b, count);
  Type result = request->type;
  Values inputs = {0};
  result.sizes[dimension] = 0;
  for (int i = 0; i < count; i++) {
    Type part = chance(b, RARE) ? redraw_hidden(b, &request->type) : request->type;
    if (request->forward)
      part.sizes[dimension] = i == own ? left : draw_size(b);
    else
      left -= part.sizes[dimension] = i == count - 1 ? left : (1 + pick(b, left + 1)) % (left + 1);
    values_add(&inputs, operand(b, &part));
    result.sizes[dimension] += part.sizes[dimension];
  }
  Mixed offsets[MAXIMUM_RANK] = {0};
  for (int i = 0; i < own; i++)
    offsets[dimension].number += inputs.at[i]->type.sizes[dimension];
  echo_part(b, &result, &inputs.at[own]->type, offsets);
  return emit_op(b, &result, "tensor.concat dim($d) $V : ($Y) -> $R", dimension, &inputs, &inputs);
}

// Distinct positions along the dimensions in `indexed`, and the type of what they select.
static Value *draw_coordinates(Builder *b, const Type *whole, unsigned indexed, Type *parts) {
  Type spanned = type_select(whole, indexed), type = {.kind = KIND_TENSOR, .element = INDEX};
  int total = type_count(&spanned), count = pick_between(b, 1, MIN(total, 3)),
      start = pick(b, total);
  int numbers[3 * MAXIMUM_RANK];
  for (int i = 0; i < count; i++)
    for (int d = 0, rest = (start + total - i) % total; d < spanned.rank;
         rest /= spanned.sizes[d++])
      numbers[i * spanned.rank + d] = rest % spanned.sizes[d];
  type_add(&type, count, false);
  type_add(&type, spanned.rank, false);
  type.element = chance(b, CORNER) ? I32 : INDEX;
  bool reduced = chance(b, EVEN);
  *parts = type_begin(KIND_TENSOR, whole);
  type_add(parts, count, false);
  for (int d = 0; d < whole->rank; d++)
    if (!has_bit(indexed, d))
      type_add_from(parts, whole, d);
    else if (!reduced)
      type_add(parts, 1, false);
  return new_listed_constant(b, &type, numbers);
}

// The variant says that it scatters.
static Value *write_gather(Builder *b, const Request *request) {
  if (type_count(&request->type) == 0)
    return NULL;
  Value *whole = operand(b, &request->type);
  unsigned indexed = pick_between(b, 1, (int)low_bits(whole->type.rank));
  Type parts;
  Value *coordinates = draw_coordinates(b, &whole->type, indexed, &parts);
  if (!request->recipe->variant)
    return emit_op(b, &parts, "tensor.gather $v[$v] gather_dims($B)$s : ($t, $t) -> $R", whole,
                   coordinates, indexed, chance(b, CORNER) ? " unique" : "", whole, coordinates);
  Value *source = exact_operand(b, &parts, ROLE_MAIN);
  return emit_op(b, &whole->type,
                 "tensor.scatter $v into $v[$v] scatter_dims($B) unique : ($t, $R, $t) -> $R",
                 source, whole, coordinates, indexed, source, coordinates);
}

const Recipe tensor_recipes[] = {
    {"tensor.empty", write_empty, TENSORS},
    {"tensor.dim", write_dim, INDICES, TENSORS, .minimum_rank = 1},
    {"tensor.rank", write_dim, 0, TENSORS, true},
    {"tensor.extract", write_extract, SCALARS, TENSORS},
    {"tensor.insert", write_insert, TENSORS, TENSORS | SCALAR},
    {"tensor.from_elements", write_from_elements, TENSORS},
    {"tensor.splat", write_splat, TENSORS},
    {"tensor.generate", write_generate, TENSORS},
    {"tensor.concat", write_concat, TENSORS, TENSORS, .minimum_rank = 1},
    {"tensor.gather", write_gather, 0, TENSORS, .minimum_rank = 1, .maximum_rank = 4},
    {"tensor.scatter", write_gather, TENSORS, TENSORS, true, .minimum_rank = 1, .maximum_rank = 4},
    {0}};

const Recipe tensor_cast_recipes[] = {{"tensor.cast", write_shaped_cast, TENSORS, TENSORS}, {0}};
