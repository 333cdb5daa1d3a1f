// Tensors whose contents are known: a generated constant, a slice of nothing, a pad of a fill.
#include <mlir-c/Dialect/Linalg.h>

#include "patterns/own/build.h"
#include "patterns/own/own.h"

static MlirAttribute constant_of(MlirValue value) {
  MlirOperation op = ir_definition(value);
  return ir_is(op, "arith.constant") ? ir_attribute(op, "value") : (MlirAttribute){NULL};
}

// What a body yields, or null if it does more than make constants: it may have effects to keep.
static MlirValue plain_yield(MlirOperation op) {
  MlirBlock body = ir_block(op, 0);
  MlirOperation yield = mlirBlockGetTerminator(body);
  IR_FOR_EACH_OP(inner, body)
    if (inner.ptr != yield.ptr && !ir_is(inner, "arith.constant"))
      return (MlirValue){NULL};
  return mlirOperationGetOperand(yield, 0);
}

static bool replace_with(const AssayMatch *match, MlirValue value) {
  mlirRewriterBaseReplaceOpWithValues(match->rewriter, match->op, 1, &value);
  return true;
}

static bool generate_to_constant(const AssayMatch *match) {
  MlirType type = sole_result_type(match->op);
  if (!mlirShapedTypeHasStaticShape(type) || mlirRankedTensorTypeGetEncoding(type).ptr)
    return match->fail(match, "the shape is dynamic, or has an encoding");
  MlirValue yielded = plain_yield(match->op);
  if (!yielded.ptr)
    return match->fail(match, "the body computes");
  MlirAttribute element = constant_of(yielded);
  if (!element.ptr || !(mlirAttributeIsAInteger(element) || mlirAttributeIsAFloat(element)))
    return match->fail(match, "the element is not a constant number");
  return replace_with(match, build_constant(match, mlirDenseElementsAttrSplatGet(type, element)));
}

static bool shrink_empty(const AssayMatch *match) {
  MlirOperation empty = operand_producer(match->op, 0);
  if (!ir_is(empty, "tensor.empty"))
    return match->fail(match, "the source is not tensor.empty");
  if (!has_one_use(sole_result(empty)))
    return match->fail(match, "the source has other uses");
  MlirType type = sole_result_type(match->op);
  if (!mlirShapedTypeHasStaticShape(type))
    return match->fail(match, "the shape is dynamic");
  MlirOperationState state = op_begin(match, "tensor.empty");
  return replace_with(match, sole_result(op_finish(match, &state, type)));
}

static intptr_t dynamic_sizes_before(MlirType type, intptr_t dimension) {
  intptr_t count = 0;
  for (intptr_t i = 0; i < dimension; i++)
    count += mlirShapedTypeIsDynamicDim(type, i);
  return count;
}

// A dynamic size of a slice or a fill, read so that neither has to stay.
static MlirValue build_size(const AssayMatch *match, MlirOperation producer, intptr_t dimension) {
  if (ir_is(producer, "tensor.extract_slice")) {
    // Only static sizes are ever dropped, so the dynamic ones pair up in order.
    intptr_t first = 1 + operand_group_size(producer, 1);
    return mlirOperationGetOperand(
        producer, first + dynamic_sizes_before(sole_result_type(producer), dimension));
  }
  MlirType index = mlirIndexTypeGet(mlirOperationGetContext(producer));
  MlirValue position = build_constant(match, mlirIntegerAttrGet(index, dimension));
  MlirOperationState state = op_begin(match, "tensor.dim");
  op_add_operand(&state, mlirOperationGetOperand(producer, 1));
  op_add_operand(&state, position);
  return sole_result(op_finish(match, &state, index));
}

// The padding at one end, whose dynamic amounts are the operands from `first` on.
static MlirValue build_padding(const AssayMatch *match, const char *end, intptr_t first,
                               intptr_t dimension) {
  MlirAttribute amounts = ir_attribute(match->op, end);
  int64_t amount = mlirDenseI64ArrayGetElement(amounts, dimension);
  if (!mlirShapedTypeIsDynamicSize(amount))
    return build_sum(match, 0, NULL, amount);
  for (intptr_t i = 0; i < dimension; i++)
    first += mlirShapedTypeIsDynamicSize(mlirDenseI64ArrayGetElement(amounts, i));
  return mlirOperationGetOperand(match->op, first);
}

static MlirValue build_padded_size(const AssayMatch *match, intptr_t dimension) {
  MlirOperation pad = match->op;
  MlirType source = operand_type(pad, 0);
  MlirValue terms[3];
  terms[0] = build_padding(match, "static_low", 1, dimension);
  terms[1] = build_padding(match, "static_high", 1 + operand_group_size(pad, 1), dimension);
  if (!mlirShapedTypeIsDynamicDim(source, dimension))
    return build_sum(match, 2, terms, mlirShapedTypeGetDimSize(source, dimension));
  terms[2] = build_size(match, operand_producer(pad, 0), dimension);
  return build_sum(match, 3, terms, 0);
}

static MlirValue build_padded_empty(const AssayMatch *match) {
  MlirType type = sole_result_type(match->op);
  MlirOperationState state = op_begin(match, "tensor.empty");
  for (intptr_t i = 0; i < mlirShapedTypeGetRank(type); i++)
    if (mlirShapedTypeIsDynamicDim(type, i))
      op_add_operand(&state, build_padded_size(match, i));
  return sole_result(op_finish(match, &state, type));
}

static MlirValue build_fill(const AssayMatch *match, MlirValue element, MlirValue destination) {
  MlirOperationState state = op_begin(match, "linalg.fill");
  op_add_operand(&state, element);
  op_add_operand(&state, destination);
  op_add_groups(&state, 2, (const int32_t[]){1, 1});
  mlirOperationStateAddOwnedRegions(&state, 1, (const MlirRegion[]){mlirRegionCreate()});
  MlirOperation fill = op_finish(match, &state, mlirValueGetType(destination));
  mlirLinalgFillBuiltinNamedOpRegion(fill);
  return sole_result(fill);
}

// Attributes are compared by their bits, so the two zeros differ and a NaN equals itself.
static bool is_same_element(MlirValue left, MlirValue right) {
  MlirAttribute constant = constant_of(left);
  return mlirValueEqual(left, right) || (constant.ptr && constant.ptr == constant_of(right).ptr);
}

static bool fold_pad_of_fill(const AssayMatch *match) {
  MlirOperation fill = operand_producer(match->op, 0);
  while (ir_is(fill, "tensor.extract_slice"))
    fill = operand_producer(fill, 0);
  if (!ir_is(fill, "linalg.fill"))
    return match->fail(match, "the source is not a fill");
  MlirValue element = mlirOperationGetOperand(fill, 0);
  MlirValue padding = plain_yield(match->op);
  if (!padding.ptr)
    return match->fail(match, "the padding is computed");
  if (!is_same_element(element, padding))
    return match->fail(match, "the padding is another value");
  return replace_with(match, build_fill(match, element, build_padded_empty(match)));
}

const AssayPattern generate_patterns[] = {
    {"GenerateToSplat", "tensor.generate", generate_to_constant}, {NULL}};

const AssayPattern empty_patterns[] = {
    {"FoldTensorEmptyExtract", "tensor.extract_slice", shrink_empty}, {NULL}};

// It goes before MLIR's FoldFillWithPad, which reads dynamic sizes from the old fill and so keeps
// it.
const AssayPattern pad_of_fill_patterns[] = {{"FoldPadOfFill", "tensor.pad", fold_pad_of_fill, 2},
                                             {NULL}};
