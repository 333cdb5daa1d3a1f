// Lifts one function out of a test file.
#include "corpus/mutation/seed.h"

#include "core/ir.h"

static MlirAttribute string_attribute(MlirOperation op, const char *text) {
  return mlirStringAttrGet(mlirOperationGetContext(op), ir_string(text));
}

static MlirOperation find_symbol(MlirOperation module, const char *name) {
  IR_FOR_EACH_OP(op, ir_block(module, 0)) {
    if (g_strcmp0(ir_symbol_name(op), name) == 0)
      return op;
  }
  return (MlirOperation){NULL};
}

// Copies what `user` refers to from `original` to the front of `module`, and so on from there.
static void copy_symbols(MlirOperation user, MlirOperation original, MlirOperation module) {
  g_autoptr(GArray) ops = reduce_nested_ops(user);
  for (unsigned i = 0; i < ops->len; i++) {
    MlirOperation op = g_array_index(ops, MlirOperation, i);
    for (intptr_t position = 0; position < mlirOperationGetNumAttributes(op); position++) {
      MlirAttribute attribute = mlirOperationGetAttribute(op, position).attribute;
      if (!mlirAttributeIsASymbolRef(attribute))
        continue;
      const char *name = mlirSymbolRefAttrGetRootReference(attribute).data;
      MlirOperation symbol = find_symbol(original, name);
      if (!symbol.ptr || find_symbol(module, name).ptr)
        continue;
      MlirOperation copy = mlirOperationClone(symbol);
      mlirBlockInsertOwnedOperation(ir_block(module, 0), 0, copy);
      copy_symbols(copy, original, module);
    }
  }
}

static void add_attribute(MlirOperationState *state, const char *name, MlirAttribute attribute) {
  MlirIdentifier identifier =
      mlirIdentifierGet(mlirAttributeGetContext(attribute), ir_string(name));
  mlirOperationStateAddAttributes(state, 1, &(MlirNamedAttribute){identifier, attribute});
}

static void replace_by_call(MlirOperation op, MlirOperation module, const char *callee) {
  MlirContext context = mlirOperationGetContext(op);
  intptr_t operands = mlirOperationGetNumOperands(op), results = mlirOperationGetNumResults(op);
  g_autofree MlirType *types = g_new(MlirType, operands + results + 1);
  MlirOperationState call =
      mlirOperationStateGet(ir_string("func.call"), mlirOperationGetLocation(op));
  for (intptr_t i = 0; i < operands; i++) {
    MlirValue operand = mlirOperationGetOperand(op, i);
    types[i] = mlirValueGetType(operand);
    mlirOperationStateAddOperands(&call, 1, &operand);
  }
  for (intptr_t i = 0; i < results; i++)
    types[operands + i] = mlirValueGetType(mlirOperationGetResult(op, i));
  mlirOperationStateAddResults(&call, results, types + operands);
  add_attribute(&call, "callee", mlirFlatSymbolRefAttrGet(context, ir_string(callee)));
  MlirOperation replacement = mlirOperationCreate(&call);
  mlirBlockInsertOwnedOperationBefore(mlirOperationGetBlock(op), op, replacement);
  for (intptr_t i = 0; i < results; i++)
    mlirValueReplaceAllUsesOfWith(mlirOperationGetResult(op, i),
                                  mlirOperationGetResult(replacement, i));

  MlirOperationState declaration =
      mlirOperationStateGet(ir_string("func.func"), mlirOperationGetLocation(op));
  MlirRegion body = mlirRegionCreate();
  mlirOperationStateAddOwnedRegions(&declaration, 1, &body);
  add_attribute(&declaration, "sym_name", string_attribute(op, callee));
  add_attribute(&declaration, "sym_visibility", string_attribute(op, "private"));
  add_attribute(
      &declaration, "function_type",
      mlirTypeAttrGet(mlirFunctionTypeGet(context, operands, types, results, types + operands)));
  mlirBlockInsertOwnedOperation(ir_block(module, 0), 0, mlirOperationCreate(&declaration));
  mlirOperationDestroy(op);
}

static void replace_unregistered(MlirOperation module) {
  g_autoptr(GArray) ops = reduce_nested_ops(module);
  for (unsigned i = 0; i < ops->len; i++) {
    MlirOperation op = g_array_index(ops, MlirOperation, i);
    if (mlirContextIsRegisteredOperation(mlirOperationGetContext(op), ir_string(ir_name(op))) ||
        mlirOperationGetNumRegions(op) > 0 || mlirOperationGetNumSuccessors(op) > 0)
      continue;
    g_autofree char *callee = g_strdup_printf("unregistered_%u", i);
    replace_by_call(op, module, callee);
  }
}

static void rename_symbol(MlirOperation module, MlirOperation symbol, const char *name) {
  mlirSymbolTableReplaceAllSymbolUses(ir_string(ir_symbol_name(symbol)), ir_string(name), module);
  mlirOperationSetAttributeByName(symbol, ir_string("sym_name"), string_attribute(symbol, name));
}

MlirOperation seed_extract(MlirOperation function) {
  MlirOperation module =
      mlirModuleGetOperation(mlirModuleCreateEmpty(mlirOperationGetLocation(function)));
  MlirOperation copy = mlirOperationClone(function);
  mlirBlockAppendOwnedOperation(ir_block(module, 0), copy);
  copy_symbols(copy, mlirOperationGetParentOperation(function), module);
  replace_unregistered(module);
  MlirOperation namesake = find_symbol(module, "f");
  if (namesake.ptr && namesake.ptr != copy.ptr)
    rename_symbol(module, namesake, "formerly_f");
  rename_symbol(module, copy, "f");
  mlirOperationRemoveAttributeByName(copy, ir_string("sym_visibility"));
  return module;
}
