// Types as shapes, and the arithmetic of sizes and positions.
#include "core/ir.h"
#include "semantics/run.h"

static _Noreturn void refuse_type(Run *run, MlirType type) {
  char *text = ir_type_text(type), what[120];
  g_snprintf(what, sizeof what, "the type %s", text);
  g_free(text);
  run_unsupported(run, what);
}

Element element_of(Run *run, MlirType type) {
  if (mlirTypeIsAInteger(type)) {
    unsigned width = mlirIntegerTypeGetWidth(type);
    if (width < 1 || width > 128)
      refuse_type(run, type);
    return (Element){width, FORMAT_INTEGER};
  }
  if (mlirTypeIsAIndex(type))
    return run_index_type(run);
#define X(name, exponent, mantissa, bias, specials)                                                \
  if (mlirTypeIsA##name(type))                                                                     \
    return (Element){format_layouts[FORMAT_##name].width, FORMAT_##name};
  FORMATS(X)
#undef X
  if (mlirTypeIsAFloat(type) || mlirTypeIsAShaped(type))
    refuse_type(run, type);
  // A complex number is only moved about: the real part's bits, and above them the imaginary.
  if (mlirTypeIsAComplex(type)) {
    unsigned width = 2 * element_of(run, mlirComplexTypeGetElementType(type)).width;
    if (width > 128)
      refuse_type(run, type);
    return (Element){width, FORMAT_INTEGER};
  }
  // No op that we know looks inside any other type, so its values need only be told apart.
  return (Element){64, FORMAT_INTEGER};
}

Term run_vscale(Run *run) {
  if (!run->vscale)
    run->vscale = run_reads(run, READING_VSCALE)
                      ? run_integer(run, (InputKey){{.role = ROLE_VSCALE}}, 1, 16, 1)
                      : run->terms->one;
  return run->vscale;
}

static void append_sizes(Run *run, Shape *shape, MlirType type, bool is_vector) {
  intptr_t rank = mlirShapedTypeGetRank(type);
  if (shape->rank + rank > MOST_RANK)
    run_unsupported(run, "a rank above 16");
  bool scalable = is_vector && mlirVectorTypeIsScalable(type);
  for (intptr_t d = 0; d < rank; d++) {
    int64_t size = mlirShapedTypeGetDimSize(type, d);
    // Without assertions a pattern can make such a type, and no op's verifier looks at it.
    if (is_vector ? size <= 0 : size < 0 && !mlirShapedTypeIsDynamicSize(size))
      run_unsupported(run, "a size that MLIR rules out for its type");
    Term term = size < 0 ? NULL : term_integer(run->terms, size);
    if (scalable && mlirVectorTypeIsDimScalable(type, d))
      term = term_scale(run->terms, run_vscale(run), size);
    shape->sizes[shape->rank++] = term;
  }
}

Shape shape_of(Run *run, MlirType type) {
  Shape shape = {.kind = VALUE_SCALAR};
  if (mlirTypeIsAVector(type))
    shape.kind = VALUE_VECTOR;
  else if (mlirTypeIsATensor(type))
    shape.kind = VALUE_TENSOR;
  else if (mlirTypeIsAMemRef(type) || mlirTypeIsAUnrankedMemRef(type))
    shape.kind = VALUE_MEMREF;
  if (shape.kind != VALUE_SCALAR) {
    shape.is_unranked = !mlirShapedTypeHasRank(type);
    if (!shape.is_unranked)
      append_sizes(run, &shape, type, shape.kind == VALUE_VECTOR);
    type = mlirShapedTypeGetElementType(type);
    if (mlirTypeIsAVector(type) && !shape.is_unranked) {
      shape.lane_rank = mlirShapedTypeGetRank(type);
      append_sizes(run, &shape, type, true);
      type = mlirShapedTypeGetElementType(type);
    }
  }
  shape.type = element_of(run, type);
  return shape;
}

bool shape_layout(Run *run, MlirType type, const Shape *shape, View *layout) {
  Terms *terms = run->terms;
  if (shape->is_unranked)
    return false;
  MlirAttribute attribute = mlirMemRefTypeGetLayout(type);
  if (mlirAttributeIsAAffineMap(attribute) &&
      mlirAffineMapIsIdentity(mlirAffineMapAttrGetValue(attribute)))
    return false;
  int64_t strides[MOST_RANK], offset;
  if (mlirLogicalResultIsFailure(mlirMemRefTypeGetStridesAndOffset(type, strides, &offset)))
    run_unsupported(run, "a layout that is not strided");
  unsigned outer = shape->rank - shape->lane_rank;
  Term lanes = terms->one;
  for (unsigned d = shape->rank; d-- > outer;) {
    layout->strides[d] = lanes;
    lanes = term_multiply(terms, lanes, shape->sizes[d]);
  }
  for (unsigned d = 0; d < outer; d++)
    layout->strides[d] = mlirShapedTypeIsDynamicStrideOrOffset(strides[d])
                             ? NULL
                             : term_scale(terms, lanes, strides[d]);
  layout->offset =
      mlirShapedTypeIsDynamicStrideOrOffset(offset) ? NULL : term_scale(terms, lanes, offset);
  return true;
}

// The stride of a dimension with one element, and all of an empty view's layout, do not matter.
static Term conform_layout(Run *run, Value *value, MlirType type, const Shape *shape) {
  Terms *terms = run->terms;
  View wanted = {0}, *view = TERMS_NEW(terms, View, 1);
  if (!shape_layout(run, type, shape, &wanted)) {
    wanted.offset = terms->zero;
    for (unsigned d = 0; d < value->rank; d++)
      wanted.strides[d] = sizes_product(terms, value->rank - d - 1, value->sizes + d + 1);
  }
  *view = *value->view;
  value->view = view;
  Term differs = wanted.offset ? term_differs(terms, wanted.offset, view->offset) : terms->no;
  view->offset = wanted.offset ? wanted.offset : view->offset;
  for (unsigned d = 0; d < value->rank; d++) {
    if (!wanted.strides[d] || wanted.strides[d] == view->strides[d])
      continue;
    differs = term_or(terms, differs,
                      term_and(terms, term_less(terms, terms->one, value->sizes[d]),
                               term_differs(terms, wanted.strides[d], view->strides[d])));
    view->strides[d] = wanted.strides[d];
  }
  for (unsigned d = 0; d < value->rank && differs != terms->no; d++)
    differs = term_and(terms, differs, term_less(terms, terms->zero, value->sizes[d]));
  return differs;
}

Term value_conform(Run *run, const Value **value, MlirType type) {
  Terms *terms = run->terms;
  Shape shape = shape_of(run, type);
  if (shape.is_unranked)
    return terms->no;
  if (shape.rank != (*value)->rank) {
    *value = value_poison(run, &shape);
    return terms->yes;
  }
  Value *result = value_copy(run, *value);
  Term differs = terms->no;
  for (unsigned d = 0; d < shape.rank; d++) {
    if (!shape.sizes[d] || shape.sizes[d] == result->sizes[d])
      continue;
    differs = term_or(terms, differs, term_differs(terms, shape.sizes[d], result->sizes[d]));
    result->sizes[d] = shape.sizes[d];
  }
  result->lane_rank = shape.lane_rank;
  if (shape.kind == VALUE_MEMREF)
    differs = term_or(terms, differs, conform_layout(run, result, type, &shape));
  *value = result;
  return differs;
}

Term sizes_product(Terms *terms, unsigned rank, const Term *sizes) {
  Term product = terms->one;
  for (unsigned d = 0; d < rank; d++)
    product = d ? term_multiply(terms, product, sizes[d]) : sizes[d];
  return product;
}

void sizes_assume_fit(Run *run, unsigned rank, const Term *sizes, Term unless) {
  Terms *terms = run->terms;
  Term product = terms->one;
  for (unsigned d = 0; d < rank; d++)
    product = term_multiply(terms, product,
                            rank > 1 ? term_maximum(terms, sizes[d], terms->one) : sizes[d]);
  run_assume(run, term_or(terms, unless,
                          term_at_most(terms, product, term_integer(terms, run_index_limit(run)))));
}

Term sizes_differ(Terms *terms, unsigned rank, const Term *left, const Term *right) {
  Term differs = terms->no;
  for (unsigned d = 0; d < rank; d++)
    differs = term_or(terms, differs, term_differs(terms, left[d], right[d]));
  return differs;
}

Term sizes_hold(Terms *terms, unsigned rank, const Term *sizes, const Term *position) {
  Term holds = terms->yes;
  for (unsigned d = 0; d < rank; d++)
    holds = term_and(terms, holds, term_within(terms, position[d], sizes[d]));
  return holds;
}

int64_t sizes_count(unsigned rank, const Term *sizes, int64_t limit) {
  Wide count = 1;
  for (unsigned d = 0; d < rank; d++) {
    if (!term_is_constant(sizes[d]))
      return -1;
    count = MIN(count * CLAMP(sizes[d]->low, 0, INT64_MAX), (Wide)limit + 1);
  }
  return count > limit ? -1 : (int64_t)count;
}

Term position_flatten(Terms *terms, unsigned rank, const Term *sizes, const Term *position) {
  Term flat = rank ? position[0] : terms->zero;
  for (unsigned d = 1; d < rank; d++)
    flat = term_add(terms, term_multiply(terms, flat, sizes[d]), position[d]);
  return flat;
}

void position_unflatten(Terms *terms, unsigned rank, const Term *sizes, Term flat, Term *position) {
  unsigned first = 0;
  while (first < rank && sizes[first] == terms->one)
    position[first++] = terms->zero;
  for (unsigned d = rank; d-- > first;) {
    position[d] = d == first ? flat : term_modulo(terms, flat, sizes[d]);
    flat = d == first ? flat : term_quotient(terms, flat, sizes[d]);
  }
}
