// The interpreter offers no hook around an op. But it reaches each op through a table of function
// pointers that belongs to the context, so a run swaps `apply` there and puts it back afterwards.
#include "core/bridge/transform.h"

#include "core/bridge/ir.h"
#include "core/bridge/listener.hpp"

#include <mlir/CAPI/IR.h>
#include <mlir/Dialect/Transform/IR/TransformDialect.h>
#include <mlir/Dialect/Transform/Interfaces/TransformInterfaces.h>
#include <mlir/Rewrite/FrozenRewritePatternSet.h>

using namespace mlir;
using namespace mlir::transform;

namespace {
using Table = TransformOpInterface::Concept;
using Originals = DenseMap<const Table *, decltype(Table::apply)>;

struct ScriptRun : TransformState::Extension {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ScriptRun)
  ScriptRun(TransformState &owner, const BridgeScriptHooks &run_hooks, const Originals &swapped)
      : Extension(owner), hooks(run_hooks), originals(swapped) {}
  using Extension::replacePayloadOp;
  BridgeScriptHooks hooks;
  const Originals &originals;
};

struct AssayPatternsOp : Op<AssayPatternsOp, OpTrait::ZeroOperands, OpTrait::ZeroResults,
                            OpTrait::ZeroRegions, PatternDescriptorOpInterface::Trait> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(AssayPatternsOp)
  using Op::Op;
  static StringRef getOperationName() { return "transform.apply_patterns.assay"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
  StringAttr names() { return (*this)->getAttrOfType<StringAttr>("names"); }

  // MLIR finds these by name, in place of its defaults.
  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method)
  static ParseResult parse(OpAsmParser &parser, OperationState &state) {
    StringAttr names;
    return parser.parseAttribute(names, "names", state.attributes);
  }
  void print(OpAsmPrinter &printer) { printer << ' ' << names(); }
  LogicalResult verify() { return names() ? success() : emitOpError("needs the string 'names'"); }
  void populatePatterns(RewritePatternSet &) {}
  void populatePatternsWithState(RewritePatternSet &patterns, TransformState &script) {
    if (auto *run = script.getExtension<ScriptRun>())
      run->hooks.populate(names().data(), {&patterns}, run->hooks.data);
    else
      emitOpError("works only in a script that is given to --transform");
  }
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)
};

struct ScriptOps : TransformDialectExtension<ScriptOps> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ScriptOps)
  ScriptOps() { registerTransformOps<AssayPatternsOp>(); }
};

struct Lookup : TrackingListener {
  using TrackingListener::findReplacementOp;
  using TrackingListener::TrackingListener;
};
} // namespace

void bridge_register_script_ops(MlirDialectRegistry registry) {
  unwrap(registry)->addExtensions<ScriptOps>();
}

// The listener wants a transform op only for a location and a list of effects. A builtin op has
// both, and spares loading the transform dialect, which loads most others.
struct BridgeTracker {
  explicit BridgeTracker(MLIRContext *context)
      : placeholder(Operation::create(
            OperationState(UnknownLoc::get(context), "builtin.unrealized_conversion_cast"))),
        state(transform::detail::makeTransformStateForTesting(&scope, *placeholder)),
        lookup(state, TransformOpInterface(*placeholder, nullptr)) {}
  OwningOpRef<Operation *> placeholder;
  Region scope;
  TransformState state;
  Lookup lookup;
};

BridgeTracker *bridge_tracker_new(MlirContext context) {
  return new BridgeTracker(unwrap(context));
}

void bridge_tracker_free(BridgeTracker *tracker) { delete tracker; }

MlirOperation bridge_tracker_find(BridgeTracker *tracker, MlirOperation op, const MlirValue *values,
                                  size_t count) {
  SmallVector<Value> storage;
  Operation *found = nullptr;
  (void)tracker->lookup.findReplacementOp(found, unwrap(op), unwrapList(count, values, storage))
      .silence();
  return wrap(found);
}

struct BridgeTransform {
  const Table *table;
  Operation *op;
  TransformRewriter &rewriter;
  TransformResults &results;
  TransformState &state;
  DiagnosedSilenceableFailure status = DiagnosedSilenceableFailure::success();
  BridgeListener *listener = nullptr;
  ScriptRun &run() const { return *state.getExtension<ScriptRun>(); }
};

static DiagnosedSilenceableFailure apply_through_hook(const Table *table, Operation *op,
                                                      TransformRewriter &rewriter,
                                                      TransformResults &results,
                                                      TransformState &state) {
  if (!state.getExtension<ScriptRun>())
    return emitDefiniteFailure(op, "a script cannot start another transform interpreter");
  BridgeTransform transform = {table, op, rewriter, results, state};
  transform.run().hooks.apply(&transform, wrap(op), transform.run().hooks.data);
  if (transform.listener)
    rewriter.setListener(std::exchange(transform.listener->next, nullptr));
  return std::move(transform.status);
}

bool bridge_script_run(MlirOperation entry, MlirOperation root, const MlirOperation *matches,
                       size_t match_count, const BridgeScriptHooks *hooks) {
  Originals originals;
  for (RegisteredOperationName name : unwrap(entry)->getContext()->getRegisteredOperations())
    if (Table *table = name.getInterface<TransformOpInterface>())
      originals[table] = std::exchange(table->apply, apply_through_hook);
  SmallVector<Operation *> storage;
  RaggedArray<MappedValue> bindings;
  if (unwrap(entry)->getRegion(0).getNumArguments() == 2 && matches)
    bindings.push_back(unwrapList(match_count, matches, storage));
  LogicalResult status = applyTransforms(
      unwrap(root), cast<TransformOpInterface>(unwrap(entry)), bindings, TransformOptions(), false,
      [&](TransformState &state) { state.addExtension<ScriptRun>(*hooks, originals); });
  for (auto [table, apply] : originals)
    const_cast<Table *>(table)->apply = apply;
  return succeeded(status);
}

void bridge_transform_listen(BridgeTransform *transform, BridgeListener *listener) {
  listener->next = cast<RewriterBase::Listener>(transform->rewriter.getListener());
  transform->rewriter.setListener(listener);
  transform->listener = listener;
}

bool bridge_transform_run(BridgeTransform *transform) {
  transform->status = transform->run().originals.lookup(transform->table)(
      transform->table, transform->op, transform->rewriter, transform->results, transform->state);
  return transform->status.succeeded();
}

MlirFrozenRewritePatternSet bridge_transform_patterns(BridgeTransform *transform) {
  RewritePatternSet patterns(transform->op->getContext());
  for (auto descriptor : transform->op->getRegion(0).getOps<PatternDescriptorOpInterface>())
    descriptor.populatePatternsWithState(patterns, transform->state);
  return {new PreparedPatterns(std::move(patterns))};
}

void bridge_transform_fail(BridgeTransform *transform, const char *message) {
  if (transform->status.succeeded())
    transform->status = emitSilenceableFailure(transform->op) << std::string(message);
}

void bridge_transform_targets(BridgeTransform *transform, void (*visit)(MlirOperation, void *),
                              void *data) {
  for (Operation *op :
       llvm::to_vector(transform->state.getPayloadOps(transform->op->getOperand(0))))
    visit(wrap(op), data);
}

void bridge_transform_handles(BridgeTransform *transform, MlirOperation op,
                              void (*visit)(MlirValue, void *), void *data) {
  SmallVector<Value> handles;
  (void)transform->state.getHandlesForPayloadOp(unwrap(op), handles, true);
  for (Value handle : handles)
    visit(wrap(handle), data);
}

void bridge_transform_move_handles(BridgeTransform *transform, MlirOperation op,
                                   MlirOperation replacement) {
  (void)transform->run().replacePayloadOp(unwrap(op), unwrap(replacement));
}

void bridge_transform_forget(BridgeTransform *transform, MlirOperation op) {
  transform->listener->next->notifyOperationErased(unwrap(op));
}
