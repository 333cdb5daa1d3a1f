#include "corpus/reduce_edits.h"

#include "core/ir.h"
#include "corpus/reduce_passes.h"

static bool is_used(MlirValue value) { return !mlirOpOperandIsNull(mlirValueGetFirstUse(value)); }

MlirOperation edit_function_around(MlirOperation op) {
  do
    op = mlirOperationGetParentOperation(op);
  while (op.ptr && !ir_is(op, "func.func"));
  return op;
}

static GArray *new_values(void) { return g_array_new(false, false, sizeof(MlirValue)); }

static GArray *values_of(MlirOperation op, intptr_t count,
                         MlirValue (*get)(MlirOperation, intptr_t)) {
  GArray *values = new_values();
  for (intptr_t index = 0; index < count; index++)
    g_array_append_vals(values, (MlirValue[]){get(op, index)}, 1);
  return values;
}

static GArray *operands_of(MlirOperation op) {
  return values_of(op, mlirOperationGetNumOperands(op), mlirOperationGetOperand);
}

static GArray *results_of(MlirOperation op) {
  return values_of(op, mlirOperationGetNumResults(op), mlirOperationGetResult);
}

static GArray *arguments_of(MlirBlock block) {
  GArray *values = new_values();
  for (intptr_t index = 0; index < mlirBlockGetNumArguments(block); index++)
    g_array_append_vals(values, (MlirValue[]){mlirBlockGetArgument(block, index)}, 1);
  return values;
}

static MlirValue value_at(const GArray *values, unsigned index) {
  return g_array_index(values, MlirValue, index);
}

static bool same_type(MlirValue one, MlirValue other) {
  return mlirTypeEqual(mlirValueGetType(one), mlirValueGetType(other));
}

static GArray *returns_of(MlirOperation function) {
  GArray *returns = g_array_new(false, false, sizeof(MlirOperation));
  for (MlirBlock block = ir_block(function, 0); block.ptr;
       block = mlirBlockGetNextInRegion(block)) {
    MlirOperation last = mlirBlockGetTerminator(block);
    if (ir_is(last, "func.return"))
      g_array_append_val(returns, last);
  }
  return returns;
}

static MlirType *types_of(const GArray *values) {
  MlirType *types = g_new(MlirType, values->len);
  for (unsigned index = 0; index < values->len; index++)
    types[index] = mlirValueGetType(value_at(values, index));
  return types;
}

// Makes the function's type agree with its body.
static void retype(MlirOperation function) {
  g_autoptr(GArray) returns = returns_of(function);
  g_autoptr(GArray) arguments = arguments_of(ir_block(function, 0));
  g_autoptr(GArray) results =
      returns->len ? operands_of(g_array_index(returns, MlirOperation, 0)) : new_values();
  g_autofree MlirType *inputs = types_of(arguments), *outputs = types_of(results);
  MlirAttribute type = mlirTypeAttrGet(mlirFunctionTypeGet(
      mlirOperationGetContext(function), arguments->len, inputs, results->len, outputs));
  if (mlirAttributeEqual(type, ir_attribute(function, "function_type")))
    return;
  mlirOperationSetAttributeByName(function, ir_string("function_type"), type);
  mlirOperationRemoveAttributeByName(function, ir_string("arg_attrs"));
  mlirOperationRemoveAttributeByName(function, ir_string("res_attrs"));
}

// Gives the uses of each value to a new argument of the function around `op`.
static bool make_arguments(MlirOperation op, const GArray *values) {
  MlirOperation function = edit_function_around(op);
  for (unsigned index = 0; index < values->len; index++) {
    MlirValue value = value_at(values, index);
    if (!is_used(value))
      continue;
    if (!function.ptr)
      return false;
    mlirValueReplaceAllUsesOfWith(value, mlirBlockAddArgument(ir_block(function, 0),
                                                              mlirValueGetType(value),
                                                              mlirOperationGetLocation(op)));
  }
  return true;
}

static bool erase(MlirOperation op) {
  g_autoptr(GArray) results = results_of(op);
  if (reduce_is_terminator(op) || !make_arguments(op, results))
    return false;
  mlirOperationDestroy(op);
  return true;
}

bool edit_erase_run(const MlirOperation *ops, unsigned option) {
  unsigned count = 0;
  while (count < option && ops[count].ptr)
    count++;
  bool changed = false;
  while (count--)
    changed |= erase(ops[count]);
  return changed;
}

bool edit_bypass(const MlirOperation *ops, unsigned option) {
  if (option >= mlirOperationGetNumOperands(*ops) || mlirOperationGetNumResults(*ops) == 0)
    return false;
  MlirValue result = mlirOperationGetResult(*ops, 0),
            operand = mlirOperationGetOperand(*ops, option);
  if (!same_type(result, operand))
    return false;
  mlirValueReplaceAllUsesOfWith(result, operand);
  return erase(*ops);
}

bool edit_make_constant(const MlirOperation *ops, unsigned option) {
  if (mlirOperationGetNumResults(*ops) != 1 || g_str_has_suffix(ir_name(*ops), ".constant"))
    return false;
  MlirContext context = mlirOperationGetContext(*ops);
  MlirValue result = mlirOperationGetResult(*ops, 0);
  MlirType type = mlirValueGetType(result);
  bool shaped = mlirTypeIsAShaped(type);
  MlirType element = shaped ? mlirShapedTypeGetElementType(type) : type;
  g_autofree char *type_text = ir_type_text(type);
  g_autofree char *text =
      g_strdup_printf("%s%u%s%s : %s", shaped ? "dense<" : "", option,
                      mlirTypeIsAFloat(element) ? ".0" : "", shaped ? ">" : "", type_text);
  MlirNamedAttribute value = mlirNamedAttributeGet(mlirIdentifierGet(context, ir_string("value")),
                                                   mlirAttributeParseGet(context, ir_string(text)));
  if (!value.attribute.ptr || !mlirContextGetOrLoadDialect(context, ir_string("arith")).ptr)
    return false;
  MlirOperationState state =
      mlirOperationStateGet(ir_string("arith.constant"), mlirOperationGetLocation(*ops));
  mlirOperationStateAddResults(&state, 1, &type);
  mlirOperationStateAddAttributes(&state, 1, &value);
  MlirOperation constant = mlirOperationCreate(&state);
  mlirBlockInsertOwnedOperationBefore(mlirOperationGetBlock(*ops), *ops, constant);
  mlirValueReplaceAllUsesOfWith(result, mlirOperationGetResult(constant, 0));
  return erase(*ops);
}

bool edit_end_here(const MlirOperation *ops, unsigned option) {
  (void)option;
  MlirBlock block = mlirOperationGetBlock(*ops);
  MlirOperation last = mlirBlockGetTerminator(block);
  if (!ir_is(last, "func.return") || last.ptr == ops->ptr)
    return false;
  g_autoptr(GArray) results = results_of(*ops);
  mlirOperationSetOperands(last, results->len, (MlirValue *)results->data);
  for (MlirOperation next; (next = mlirOperationGetNextInBlock(*ops)).ptr != last.ptr;)
    if (!erase(next))
      return false;
  return true;
}

static void move_body(MlirBlock block, MlirOperation before) {
  MlirOperation last = mlirBlockGetTerminator(block);
  for (MlirOperation op; (op = mlirBlockGetFirstOperation(block)).ptr != last.ptr;)
    mlirOperationMoveBefore(op, before);
}

bool edit_unwrap(const MlirOperation *ops, unsigned option) {
  if (option >= mlirOperationGetNumRegions(*ops) || !edit_function_around(*ops).ptr)
    return false;
  MlirBlock body = ir_block(*ops, option);
  if (!body.ptr || mlirBlockGetNextInRegion(body).ptr || !mlirBlockGetTerminator(body).ptr)
    return false;
  g_autoptr(GArray) arguments = arguments_of(body);
  make_arguments(*ops, arguments);
  move_body(body, *ops);
  g_autoptr(GArray) results = results_of(*ops);
  g_autoptr(GArray) yielded = operands_of(mlirBlockGetTerminator(body));
  // Where the types differ, only a `return` can take the new value.
  for (unsigned index = 0; index < MIN(results->len, yielded->len); index++)
    mlirValueReplaceAllUsesOfWith(value_at(results, index), value_at(yielded, index));
  return erase(*ops);
}

bool edit_keep_block(const MlirOperation *ops, unsigned option) {
  MlirBlock entry = ir_is(*ops, "func.func") ? ir_block(*ops, 0) : (MlirBlock){0}, kept = entry;
  for (unsigned index = 0; index < option && kept.ptr; index++)
    kept = mlirBlockGetNextInRegion(kept);
  if (!kept.ptr || !mlirBlockGetNextInRegion(entry).ptr)
    return false;
  MlirOperation branch = mlirBlockGetTerminator(entry);
  if (option > 0) {
    g_autoptr(GArray) arguments = arguments_of(kept);
    make_arguments(branch, arguments);
    move_body(kept, branch);
  }
  g_autoptr(GArray) passed = operands_of(mlirBlockGetTerminator(kept));
  MlirOperationState state =
      mlirOperationStateGet(ir_string("func.return"), mlirOperationGetLocation(branch));
  mlirOperationStateAddOperands(&state, passed->len, (MlirValue *)passed->data);
  mlirOperationDestroy(branch);
  mlirBlockAppendOwnedOperation(entry, mlirOperationCreate(&state));

  // Branches go first, as a block may be destroyed only when nothing refers to it.
  for (MlirBlock block = entry; (block = mlirBlockGetNextInRegion(block)).ptr;) {
    mlirOperationDestroy(mlirBlockGetTerminator(block));
    g_autoptr(GArray) arguments = arguments_of(block);
    make_arguments(mlirBlockGetTerminator(entry), arguments);
    for (MlirOperation op; (op = mlirBlockGetFirstOperation(block)).ptr && erase(op);)
      continue;
  }
  for (MlirBlock block; (block = mlirBlockGetNextInRegion(entry)).ptr; mlirBlockDestroy(block))
    mlirBlockDetach(block);
  return true;
}

bool edit_drop_attribute(const MlirOperation *ops, unsigned option) {
  if (option >= mlirOperationGetNumAttributes(*ops))
    return false;
  MlirStringRef name = mlirIdentifierStr(mlirOperationGetAttribute(*ops, option).name);
  return !g_str_has_suffix(name.data, "SegmentSizes") && strcmp(name.data, "function_type") != 0 &&
         mlirOperationRemoveAttributeByName(*ops, name);
}

static void remove_operand(MlirOperation op, unsigned index) {
  g_autoptr(GArray) operands = operands_of(op);
  g_array_remove_index(operands, index);
  mlirOperationSetOperands(op, operands->len, (MlirValue *)operands->data);
}

static void remove_block_argument(MlirOperation op, unsigned index) {
  g_autoptr(GArray) doomed = new_values();
  g_array_append_vals(doomed, (MlirValue[]){mlirBlockGetArgument(ir_block(op, 0), index)}, 1);
  make_arguments(op, doomed);
  mlirBlockEraseArgument(ir_block(op, 0), index);
}

// Keeps the attributes that have an entry for each operand in step with the loss of one.
static void forget_operand(MlirOperation op, unsigned index) {
  MlirContext context = mlirOperationGetContext(op);
  MlirAttribute segments = ir_attribute(op, "operandSegmentSizes"),
                maps = ir_attribute(op, "indexing_maps");
  if (segments.ptr && mlirAttributeIsADenseI32Array(segments)) {
    intptr_t count = mlirDenseArrayGetNumElements(segments), start = 0;
    g_autofree int32_t *sizes = g_new(int32_t, count);
    for (intptr_t segment = 0; segment < count; segment++) {
      int32_t size = mlirDenseI32ArrayGetElement(segments, segment);
      sizes[segment] = size - (index >= start && index < start + size);
      start += size;
    }
    mlirOperationSetAttributeByName(op, ir_string("operandSegmentSizes"),
                                    mlirDenseI32ArrayGet(context, count, sizes));
  }
  if (ir_is(op, "linalg.generic")) {
    intptr_t count = mlirArrayAttrGetNumElements(maps) - 1;
    g_autofree MlirAttribute *kept = g_new(MlirAttribute, count);
    for (intptr_t map = 0; map < count; map++)
      kept[map] = mlirArrayAttrGetElement(maps, map + (map >= index));
    mlirOperationSetAttributeByName(op, ir_string("indexing_maps"),
                                    mlirArrayAttrGet(context, count, kept));
  }
}

static intptr_t count_block_arguments(MlirOperation op) {
  return mlirOperationGetNumRegions(op) == 1 && ir_block(op, 0).ptr
             ? mlirBlockGetNumArguments(ir_block(op, 0))
             : 0;
}

bool edit_drop_operand(const MlirOperation *ops, unsigned option) {
  intptr_t count = mlirOperationGetNumOperands(*ops);
  if (option >= count || reduce_is_terminator(*ops) || !edit_function_around(*ops).ptr)
    return false;
  if (count_block_arguments(*ops) == count)
    remove_block_argument(*ops, option);
  remove_operand(*ops, option);
  forget_operand(*ops, option);
  return true;
}

// MLIR cannot take a result from an op, so this puts a new op in its place.
static void rebuild_without_result(MlirOperation op, unsigned dropped) {
  g_autoptr(GArray) operands = operands_of(op), results = results_of(op);
  g_array_remove_index(results, dropped);
  g_autofree MlirType *types = types_of(results);
  MlirOperationState state =
      mlirOperationStateGet(ir_string(ir_name(op)), mlirOperationGetLocation(op));
  mlirOperationStateAddOperands(&state, operands->len, (MlirValue *)operands->data);
  mlirOperationStateAddResults(&state, results->len, types);
  for (intptr_t index = 0; index < mlirOperationGetNumAttributes(op); index++)
    mlirOperationStateAddAttributes(&state, 1,
                                    (MlirNamedAttribute[]){mlirOperationGetAttribute(op, index)});
  for (intptr_t index = 0; index < mlirOperationGetNumRegions(op); index++) {
    MlirRegion region = mlirRegionCreate();
    mlirRegionTakeBody(region, mlirOperationGetRegion(op, index));
    mlirOperationStateAddOwnedRegions(&state, 1, &region);
  }
  MlirOperation rebuilt = mlirOperationCreate(&state);
  mlirBlockInsertOwnedOperationBefore(mlirOperationGetBlock(op), op, rebuilt);
  for (unsigned index = 0; index < results->len; index++)
    mlirValueReplaceAllUsesOfWith(value_at(results, index), mlirOperationGetResult(rebuilt, index));
  erase(op);
}

bool edit_drop_yielded(const MlirOperation *ops, unsigned option) {
  intptr_t count = mlirOperationGetNumResults(*ops), operands = mlirOperationGetNumOperands(*ops);
  if (option >= count || mlirOperationGetNumRegions(*ops) == 0 || !edit_function_around(*ops).ptr)
    return false;
  IR_FOR_EACH_BLOCK(block, *ops) {
    MlirOperation last = mlirBlockGetTerminator(block);
    if (last.ptr && mlirOperationGetNumOperands(last) == count)
      remove_operand(last, option);
  }
  if (count_block_arguments(*ops) >= count && operands >= count) {
    remove_block_argument(*ops, count_block_arguments(*ops) - count + option);
    remove_operand(*ops, operands - count + option);
    forget_operand(*ops, operands - count + option);
  }
  rebuild_without_result(*ops, option);
  return true;
}

bool edit_has_body(MlirOperation op) { return ir_is(op, "func.func") && ir_block(op, 0).ptr; }

bool edit_drop_result(const MlirOperation *ops, unsigned option) {
  if (!edit_has_body(*ops))
    return false;
  g_autoptr(GArray) returns = returns_of(*ops);
  for (unsigned index = 0; index < returns->len; index++) {
    MlirOperation last = g_array_index(returns, MlirOperation, index);
    if (option >= mlirOperationGetNumOperands(last))
      return false;
    remove_operand(last, option);
  }
  return returns->len > 0;
}

bool edit_drop_arguments(const MlirOperation *ops, unsigned option) {
  if (!edit_has_body(*ops))
    return false;
  MlirBlock entry = ir_block(*ops, 0);
  intptr_t count = mlirBlockGetNumArguments(entry);
  for (intptr_t index = count; index-- > 0;)
    if ((option == 0 || option == index + 1) && !is_used(mlirBlockGetArgument(entry, index)))
      mlirBlockEraseArgument(entry, index);
  return mlirBlockGetNumArguments(entry) < count;
}

bool edit_merge_argument(const MlirOperation *ops, unsigned option) {
  if (!edit_has_body(*ops))
    return false;
  g_autoptr(GArray) arguments = arguments_of(ir_block(*ops, 0));
  for (unsigned index = 0; index < option && option < arguments->len; index++)
    if (same_type(value_at(arguments, index), value_at(arguments, option))) {
      mlirValueReplaceAllUsesOfWith(value_at(arguments, option), value_at(arguments, index));
      return edit_drop_arguments(ops, option + 1);
    }
  return false;
}

void edit_tidy(MlirOperation module, bool sweeps) {
  g_autoptr(GArray) ops = reduce_nested_ops(module);
  for (unsigned index = ops->len; index-- > 0;) {
    MlirOperation op = g_array_index(ops, MlirOperation, index);
    bool dead = sweeps && mlirOperationGetNumResults(op) > 0;
    for (intptr_t result = 0; dead && result < mlirOperationGetNumResults(op); result++)
      dead = !is_used(mlirOperationGetResult(op, result));
    if (dead)
      erase(op);
    else if (edit_has_body(op))
      retype(op);
  }
}
