// Lowering passes run the same folders that are under test, and would repeat their faults on both
// sides of a rewrite. A call to an identity function between two ops keeps them from seeing a pair.
#include "results/runner/harness.h"

#include "core/ir.h"

typedef struct {
  MlirOperation module;
  GHashTable *identities; // the name of the function for each type
} Hiding;

bool harness_add_function(MlirOperation module, const char *text) {
  MlirOperation function = mlirOperationCreateParse(mlirOperationGetContext(module),
                                                    ir_string(text), ir_string("harness"));
  if (function.ptr)
    mlirBlockAppendOwnedOperation(ir_block(module, 0), function);
  return function.ptr != NULL;
}

MlirOperation harness_add_call(MlirOperation op, const char *callee, intptr_t count,
                               const MlirValue *operands, MlirType result) {
  MlirContext context = mlirOperationGetContext(op);
  MlirNamedAttribute symbol =
      mlirNamedAttributeGet(mlirIdentifierGet(context, ir_string("callee")),
                            mlirFlatSymbolRefAttrGet(context, ir_string(callee)));
  MlirOperationState state =
      mlirOperationStateGet(ir_string("func.call"), mlirOperationGetLocation(op));
  mlirOperationStateAddOperands(&state, count, operands);
  mlirOperationStateAddResults(&state, 1, &result);
  mlirOperationStateAddAttributes(&state, 1, &symbol);
  MlirOperation call = mlirOperationCreate(&state);
  mlirBlockInsertOwnedOperationAfter(mlirOperationGetBlock(op), op, call);
  return call;
}

static const char *identity_for(Hiding *hiding, MlirType type) {
  char *name = g_hash_table_lookup(hiding->identities, type.ptr);
  if (name)
    return name;
  name = g_strdup_printf("opaque.%u", g_hash_table_size(hiding->identities));
  g_hash_table_insert(hiding->identities, (void *)type.ptr, name);
  g_autofree char *spelled = ir_type_text(type);
  g_autofree char *text = g_strdup_printf(
      "func.func private @%s(%%v: %s) -> %s { return %%v : %s }", name, spelled, spelled, spelled);
  harness_add_function(hiding->module, text);
  return name;
}

static bool is_scalar_arithmetic(MlirOperation op) {
  return g_str_has_prefix(ir_name(op), "arith.") || g_str_has_prefix(ir_name(op), "index.");
}

// Many lowerings need to see that a size or a position is constant.
static bool is_worth_hiding(MlirOperation op, MlirValue value) {
  bool is_size = mlirTypeIsAIndex(mlirValueGetType(value)) && mlirOperationGetNumOperands(op) == 0;
  for (MlirOpOperand use = mlirValueGetFirstUse(value); use.ptr;
       use = mlirOpOperandGetNextUse(use)) {
    MlirOperation user = mlirOpOperandGetOwner(use);
    if (is_size ? is_scalar_arithmetic(user) : !ir_is(user, "func.return"))
      return true;
  }
  return false;
}

// Where an op's verifier insists on seeing the definition, the call is taken out again.
static void hide_results(Hiding *hiding, MlirOperation op) {
  for (intptr_t index = 0; index < mlirOperationGetNumResults(op); index++) {
    MlirValue value = mlirOperationGetResult(op, index);
    if (!is_worth_hiding(op, value))
      continue;
    MlirType type = mlirValueGetType(value);
    MlirOperation call = harness_add_call(op, identity_for(hiding, type), 1, &value, type);
    mlirValueReplaceAllUsesExcept(value, mlirOperationGetResult(call, 0), 1, &call);
    if (mlirOperationVerify(hiding->module))
      continue;
    mlirValueReplaceAllUsesOfWith(mlirOperationGetResult(call, 0), value);
    mlirOperationDestroy(call);
  }
}

static MlirWalkResult collect_op(MlirOperation op, void *ops) {
  if (mlirOperationGetNumResults(op) > 0)
    g_ptr_array_add(ops, op.ptr);
  return MlirWalkResultAdvance;
}

void harness_hide_values(Session *session, MlirOperation module) {
  g_autoptr(GHashTable) identities = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  g_autoptr(GPtrArray) ops = g_ptr_array_new();
  mlirOperationWalk(module, collect_op, ops, MlirWalkPreOrder);
  for (unsigned index = 0; index < ops->len; index++)
    hide_results(&(Hiding){module, identities}, (MlirOperation){ops->pdata[index]});
  g_free(session_take_diagnostics(session));
}

bool harness_is_declaration(MlirOperation op) {
  return g_str_has_suffix(ir_name(op), ".func") && !ir_block(op, 0).ptr;
}

void harness_prefix_symbols(MlirOperation module, const char *prefix, const char *kept) {
  IR_FOR_EACH_OP(op, ir_block(module, 0)) {
    const char *name = ir_symbol_name(op);
    if (!name || harness_is_declaration(op) || g_strcmp0(name, kept) == 0)
      continue;
    g_autofree char *renamed = g_strconcat(prefix, name, NULL);
    mlirSymbolTableReplaceAllSymbolUses(ir_string(name), ir_string(renamed), module);
    mlirOperationSetAttributeByName(
        op, ir_string("sym_name"),
        mlirStringAttrGet(mlirOperationGetContext(op), ir_string(renamed)));
  }
}
