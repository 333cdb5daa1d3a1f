// Vector ops that combine elements: reductions, scans, contractions and products.
#include "corpus/ops/nest.h"

static const char *draw_combining_kind(Builder *b, Element element) {
  static const char *const integer[] = {"mul",   "maxsi", "minsi", "maxui",
                                        "minui", "and",   "or",    "xor"};
  static const char *const floating[] = {"mul", "maximumf", "minimumf", "maxnumf", "minnumf"};
  if (!chance(b, EVEN))
    return "add";
  return element_class(element) == CLASS_FLOAT
             ? floating[choices_variant(b->choices, G_N_ELEMENTS(floating))]
             : integer[choices_variant(b->choices, G_N_ELEMENTS(integer))];
}

static Type scalar_if_rankless(Type type) {
  type.kind = type.rank ? KIND_VECTOR : KIND_SCALAR;
  return type;
}

static Value *write_reduction(Builder *b, const Request *request) {
  Type element = scalar_type(request->type.element);
  Type type = request->forward ? request->type
                               : draw_shape(b, KIND_VECTOR, element.element, !chance(b, SELDOM));
  Value *source = operand(b, &type), *accumulator = chance(b, EVEN) ? operand(b, &element) : NULL;
  Value *mask = type.rank ? draw_enclosing_mask(b, request, &type) : NULL,
        *result = begin_op(b, &element);
  begin_masked(b, mask);
  emit(b, "vector.reduction <$s>, $v", draw_combining_kind(b, type.element), source);
  emit(b, accumulator ? ", $v" : "", accumulator);
  emit(b, "$s : $t into $t", type_in(&type, VECTOR | OF_FLOAT) ? draw_fastmath(b) : "", source,
       result);
  end_masked(b, mask, result);
  return end_op(b, result);
}

static Value *write_multi_reduction(Builder *b, const Request *request) {
  Type vector = type_as(KIND_VECTOR, &request->type), type;
  unsigned reduced = draw_added_dimensions(b, &vector, request->forward, &type);
  if (type.rank == 0)
    return NULL;
  Type rest = scalar_if_rankless(type_select(&type, ~reduced));
  Value *source = operand(b, &type), *accumulator = operand(b, &rest);
  Value *mask = draw_enclosing_mask(b, request, &type), *result = begin_op(b, &rest);
  begin_masked(b, mask);
  emit(b, "vector.multi_reduction <$s>, $v, $v $B : $t to $t", draw_combining_kind(b, type.element),
       source, accumulator, reduced, source, result);
  end_masked(b, mask, result);
  return end_op(b, result);
}

static Value *write_scan(Builder *b, const Request *request) {
  int dimension = pick(b, request->type.rank);
  if (has_bit(request->type.hidden, dimension))
    return NULL;
  Type rest = type_select(&request->type, ~(1U << dimension));
  Values operands = {1, {operand(b, &request->type)}};
  values_add(&operands, operand_for(b, &rest, ROLE_SIDE));
  Values results = begin_op_like(b, &operands);
  const char *kind = draw_combining_kind(b, rest.element);
  emit(b, "vector.scan <$s>, $V {inclusive = $s, reduction_dim = $d} : $Y", kind, &operands,
       chance(b, EVEN) ? "true" : "false", dimension, &operands);
  return end_op_with(b, &results);
}

// Beside the named contractions: with two reduced loops, with none, and with a loop that only one
// operand has.
static Nest draw_contraction(Builder *b) {
  static const char *const others[] = {"ikl,klj,ij", "kl,kl,",    "ikl,kl,i", "ik,ik,i",
                                       "bik,kj,bij", "ikl,kj,ij", "ijk,k,ij"};
  Nest nest =
      nest_parse(b, chance(b, CORNER) ? PICK(b, others) : draw_contraction_signature(b), false);
  for (int i = 0; i < nest.count; i++)
    if (chance(b, OFTEN))
      nest_permute_access(b, &nest.accesses[i]);
  if (chance(b, CORNER))
    nest_permute_loops(b, &nest);
  return nest;
}

// A matrix product's factors are often narrower than its sum, and widened by it or before it.
static Element draw_factor_element(Builder *b, Element sum) {
  if (!chance(b, SELDOM))
    return sum;
  return sum == F32 ? F16 : sum > I8 && sum < INDEX ? I8 : sum;
}

static Value *write_contract(Builder *b, const Request *request) {
  Request anchored = *request;
  anchored.type.kind = KIND_VECTOR;
  Nest nest;
  bool bound = false;
  for (int i = 0; !bound && i < (walking(b) ? 1 : ATTEMPTS); i++) {
    nest = draw_contraction(b);
    bound = nest_bind(b, &nest, &anchored);
  }
  if (!bound)
    return NULL;
  Element sum = request->type.element,
          factor = request->forward && !request->root ? sum : draw_factor_element(b, sum);
  Values operands = {0};
  for (int i = 0; i < 3; i++) {
    Type type = scalar_if_rankless(nest_operand_type(&nest, i, KIND_VECTOR, i < 2 ? factor : sum));
    values_add(&operands, operand(b, &type));
  }
  Type space = {.kind = KIND_VECTOR};
  for (int loop = 0; loop < nest.loops; loop++)
    type_add(&space, nest.extents[loop], has_bit(nest.hidden, loop));
  Value *mask = draw_enclosing_mask(b, request, &space),
        *result = begin_op(b, &operands.at[2]->type);
  begin_masked(b, mask);
  emit(b, "vector.contract {");
  emit_indexing_maps(b, &nest);
  emit(b, ", ");
  emit_iterator_types(b, &nest);
  emit(b, ", kind = #vector.kind<$s>} $V : $t, $t into $t",
       chance(b, EVEN) ? draw_combining_kind(b, sum) : "add", &operands, operands.at[0],
       operands.at[1], result);
  end_masked(b, mask, result);
  return end_op(b, result);
}

// With a result of rank 1, the second factor is a scalar.
static Value *write_outer_product(Builder *b, const Request *request) {
  const Type *type = &request->type;
  if (type->rank == 2 && type->hidden == 1)
    return NULL;
  Type column = type_select(type, 1), row = scalar_if_rankless(type_select(type, 2));
  Values operands = {1, {operand(b, &column)}};
  values_add(&operands, operand(b, &row));
  if (b->subject || chance(b, EVEN))
    values_add(&operands, operand(b, type));
  Value *mask = draw_enclosing_mask(b, request, type), *result = begin_op(b, type);
  begin_masked(b, mask);
  emit(b, "vector.outerproduct $V {kind = #vector.kind<$s>} : $t, $t", &operands,
       draw_combining_kind(b, type->element), operands.at[0], operands.at[1]);
  end_masked(b, mask, result);
  return end_op(b, result);
}

static Value *write_fma(Builder *b, const Request *request) {
  Values operands = same_operands(b, &request->type, 3);
  return emit_op(b, &request->type, "vector.fma $V : $R", &operands);
}

const Recipe vector_reduction_recipes[] = {
    {"vector.reduction", write_reduction, SCALARS, VECTORS, .maximum_rank = 1},
    {"vector.multi_reduction", write_multi_reduction, VECTORS | SCALAR, VECTORS, .minimum_rank = 1,
     .maximum_rank = 5},
    {"vector.scan", write_scan, VECTORS, VECTORS, .minimum_rank = 1},
    {"vector.contract", write_contract, SCALAR | VECTOR | OF_NUMBER | OF_BOOL, VECTOR | OF_NUMBER,
     .minimum_rank = 1, .maximum_rank = 3},
    {"vector.outerproduct", write_outer_product, VECTORS, VECTORS, .minimum_rank = 1,
     .maximum_rank = 2},
    {"vector.fma", write_fma, VECTOR | OF_FLOAT, VECTOR | OF_FLOAT},
    {0}};
