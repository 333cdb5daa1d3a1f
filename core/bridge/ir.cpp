#include "core/bridge/ir.h"

#include <mlir/CAPI/IR.h>
#include <mlir/CAPI/Support.h>
#include <mlir/IR/IRMapping.h>
#include <mlir/Interfaces/CastInterfaces.h>
#include <mlir/Interfaces/IndexingMapOpInterface.h>
#include <mlir/Parser/Parser.h>

using namespace mlir;

void bridge_shorten_diagnostics(MlirContext context) {
  unwrap(context)->printOpOnDiagnostic(false);
}

size_t bridge_loaded_op_count(MlirContext context) {
  return unwrap(context)->getRegisteredOperations().size();
}

MlirOperation bridge_parse(MlirContext context, MlirStringRef bytes, const char *name,
                           bool verifies) {
  auto module = parseSourceString<ModuleOp>(unwrap(bytes), {unwrap(context), verifies}, name);
  // A named linalg op keeps its maps in an attribute once it is asked for them, as by its verifier.
  if (module && !verifies)
    module->walk([](IndexingMapOpInterface op) { op.getIndexingMaps(); });
  return wrap(module.release().getOperation());
}

struct BridgeCopy {
  IRMapping mapping;
  OwningOpRef<Operation *> op;
};

BridgeCopy *bridge_copy_new(MlirOperation op) {
  auto *copy = new BridgeCopy;
  copy->op = unwrap(op)->clone(copy->mapping);
  return copy;
}

void bridge_copy_free(BridgeCopy *copy) { delete copy; }

MlirOperation bridge_copy_op(const BridgeCopy *copy, MlirOperation original) {
  return wrap(copy->mapping.lookupOrNull(unwrap(original)));
}

MlirValue bridge_copy_value(const BridgeCopy *copy, MlirValue original) {
  return wrap(copy->mapping.lookupOrNull(unwrap(original)));
}

bool bridge_copy_erase(BridgeCopy *copy, MlirOperation original) {
  Operation *op = copy->mapping.lookupOrNull(unwrap(original));
  if (!op || !op->use_empty())
    return !op;
  copy->mapping.erase(unwrap(original));
  for (Value result : unwrap(original)->getResults())
    copy->mapping.erase(result);
  op->erase();
  return true;
}

uint64_t bridge_op_fingerprint(MlirOperation wrapped) {
  Operation *op = unwrap(wrapped);
  uint64_t hash = op->hashProperties();
  auto add = [&](const void *part) {
    hash = (hash ^ reinterpret_cast<uintptr_t>(part)) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 32;
  };
  add(op->getName().getAsOpaquePointer());
  add(op->getRawDictionaryAttrs().getAsOpaquePointer());
  for (Value operand : op->getOperands())
    add(operand.getAsOpaquePointer());
  for (Block *successor : op->getSuccessors())
    add(successor);
  for (Type type : op->getResultTypes())
    add(type.getAsOpaquePointer());
  return hash;
}

void bridge_op_fold(MlirOperation op) {
  SmallVector<OpFoldResult> results;
  (void)unwrap(op)->fold(results);
}

bool bridge_op_is_constant(MlirOperation op) {
  return unwrap(op)->hasTrait<OpTrait::ConstantLike>();
}

bool bridge_op_is_cast(MlirOperation op) { return isa<CastOpInterface>(unwrap(op)); }

bool bridge_op_is_isolated(MlirOperation op) {
  return unwrap(op)->hasTrait<OpTrait::IsIsolatedFromAbove>();
}
