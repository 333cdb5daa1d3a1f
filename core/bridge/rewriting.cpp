#include "core/bridge/listener.hpp"

#include <mlir/CAPI/IR.h>
#include <mlir/CAPI/Pass.h>
#include <mlir/CAPI/Support.h>
#include <mlir/IR/Dominance.h>
#include <mlir/Interfaces/LoopLikeInterface.h>
#include <mlir/Pass/Pass.h>
#include <mlir/Transforms/CSE.h>
#include <mlir/Transforms/LoopInvariantCodeMotionUtils.h>
#include <mlir/Transforms/Passes.h>

using namespace mlir;

static BridgePattern describe_pattern(const Pattern &pattern) {
  std::optional<OperationName> root = pattern.getRootKind();
  return {wrap(pattern.getDebugName()), root ? root->getStringRef().data() : ""};
}

PatternApplicator &PreparedPatterns::applicator() {
  if (!sorted)
    sorted.emplace(*this).applyDefaultCostModel();
  return *sorted;
}

namespace {
struct Dispatcher : RewritePattern {
  Dispatcher(MLIRContext *context, BridgeListener &owner)
      : RewritePattern(MatchAnyOpTypeTag(), 1, context), listener(owner) {}
  LogicalResult matchAndRewrite(Operation *op, PatternRewriter &rewriter) const override {
    return listener.dispatch(op, rewriter);
  }
  BridgeListener &listener;
};
} // namespace

BridgeListener::BridgeListener(MLIRContext *context, const BridgeEvents &callbacks,
                               void *callback_data)
    : events(callbacks), data(callback_data), rewriter(context) {
  rewriter.setListener(this);
  auto pattern = std::make_unique<Dispatcher>(context, *this);
  dispatcher = pattern.get();
  dispatching = RewritePatternSet(context, std::move(pattern));
}

LogicalResult BridgeListener::dispatch(Operation *op, PatternRewriter &through) {
  auto begin = [&](const Pattern &pattern) {
    notifyPatternBegin(pattern, op);
    return true;
  };
  auto fail = [&](const Pattern &pattern) { notifyPatternEnd(pattern, failure()); };
  auto succeed = [&](const Pattern &pattern) {
    notifyPatternEnd(pattern, success());
    return success();
  };
  return prepared->applicator().matchAndRewrite(op, through, begin, fail, succeed);
}

BridgeListener::~BridgeListener() = default;

void BridgeListener::notifyOperationInserted(Operation *op, OpBuilder::InsertPoint from) {
  events.inserted(wrap(op), from.isSet(), data);
}

void BridgeListener::notifyOperationModified(Operation *op) { events.modified(wrap(op), data); }

void BridgeListener::notifyOperationReplaced(Operation *op, ValueRange values) {
  SmallVector<MlirValue> wrapped;
  for (Value value : values)
    wrapped.push_back(wrap(value));
  events.replaced(wrap(op), wrapped.data(), wrapped.size(), data);
  if (next)
    next->notifyOperationReplaced(op, values);
}

void BridgeListener::notifyOperationErased(Operation *op) {
  events.erased(wrap(op), data);
  if (next)
    next->notifyOperationErased(op);
}

void BridgeListener::notifyBlockInserted(Block *block, Region *, Region::iterator) {
  events.block_inserted(wrap(block), data);
}

void BridgeListener::notifyBlockErased(Block *block) { events.block_erased(wrap(block), data); }

void BridgeListener::notifyPatternBegin(const Pattern &pattern, Operation *op) {
  if (&pattern != dispatcher)
    events.pattern_began(describe_pattern(pattern), wrap(op), data);
}

void BridgeListener::notifyPatternEnd(const Pattern &pattern, LogicalResult status) {
  if (&pattern != dispatcher)
    events.pattern_ended(succeeded(status), data);
}

void BridgeListener::notifyMatchFailure(Location location,
                                        function_ref<void(Diagnostic &)> describe) {
  if (!wants_match_failures)
    return;
  Diagnostic reason(location, DiagnosticSeverity::Remark);
  describe(reason);
  events.match_failed(reason.str().c_str(), data);
}

BridgeListener *bridge_listener_new(MlirContext context, const BridgeEvents *events, void *data) {
  return new BridgeListener(unwrap(context), *events, data);
}

void bridge_listener_free(BridgeListener *listener) { delete listener; }

// The action has no getter for its pattern. This reads it through a class of the same layout.
namespace {
struct PatternActionLayout : ApplyPatternAction::Base {
  const Pattern *pattern;
};
static_assert(sizeof(PatternActionLayout) == sizeof(ApplyPatternAction));
} // namespace

static const Pattern &pattern_of(const tracing::Action &action) {
  return *static_cast<const PatternActionLayout &>(action).pattern;
}

// Actions are told apart by tag: the type of an inline class differs between shared libraries.
static void handle_action(BridgeListener &listener, function_ref<void()> work,
                          const tracing::Action &action) {
  StringRef tag = action.getTag();
  BridgeAction described = {ACTION_SWEEP, {}, {}, &work, nullptr};
  if (tag == ApplyPatternAction::tag) {
    if (&pattern_of(action) == listener.dispatcher)
      return work();
    described.kind = ACTION_PATTERN;
    described.op = wrap(cast<Operation *>(action.getContextIRUnits().front()));
    described.pattern = describe_pattern(pattern_of(action));
  } else if (tag == PassExecutionAction::tag) {
    const auto &execution = static_cast<const PassExecutionAction &>(action);
    described.kind = ACTION_PASS;
    described.op = wrap(execution.getOp());
    described.pattern = {wrap(execution.getPass().getArgument()), ""};
    described.pass = &execution.getPass();
  } else if (tag == "GreedyPatternRewriteIteration") {
    described.op = wrap(cast<Region *>(action.getContextIRUnits().front())->getParentOp());
  } else if (tag != "walk-and-apply-patterns") {
    return work();
  }
  listener.events.action(&described, listener.data);
}

void bridge_listener_attach(BridgeListener *listener, bool wants_match_failures) {
  listener->wants_match_failures = wants_match_failures;
  listener->rewriter.getContext()->registerActionHandler(
      [listener](function_ref<void()> work, const tracing::Action &action) {
        handle_action(*listener, work, action);
      });
}

void bridge_listener_detach(BridgeListener *listener) {
  listener->rewriter.getContext()->registerActionHandler(nullptr);
}

MlirRewriterBase bridge_listener_rewriter(BridgeListener *listener) {
  return {static_cast<RewriterBase *>(&listener->rewriter)};
}

void bridge_action_run(const BridgeAction *action) {
  (*static_cast<const function_ref<void()> *>(action->work))();
}

void bridge_action_canonicalize(const BridgeAction *action, BridgeListener *listener) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  const_cast<Pass *>(static_cast<const Pass *>(action->pass))->printAsTextualPipeline(stream);
  std::unique_ptr<PassManager> &manager = listener->canonicalizers[text];
  if (!manager) {
    auto pass = createCanonicalizerPass(GreedyRewriteConfig().setListener(listener));
    StringRef options = StringRef(text).split('{').second.rsplit('}').first;
    if (failed(pass->initializeOptions(options, [](const Twine &) { return failure(); })))
      return bridge_action_run(action);
    manager = std::make_unique<PassManager>(listener->rewriter.getContext());
    manager->enableVerifier(false);
    manager->addPass(std::move(pass));
  }
  (void)manager->run(unwrap(action->op));
}

static SmallVector<Operation *> nested_ops(MutableArrayRef<Region> regions) {
  SmallVector<Operation *> ops;
  for (Region &region : regions)
    region.walk([&](Operation *op) { ops.push_back(op); });
  return ops;
}

void bridge_apply_greedily(BridgeListener *listener, MlirOperation target,
                           MlirFrozenRewritePatternSet patterns, bool top_down) {
  listener->prepared = static_cast<PreparedPatterns *>(patterns.ptr);
  const FrozenRewritePatternSet &frozen = listener->dispatching;
  GreedyRewriteConfig config;
  config.setListener(listener).setUseTopDownTraversal(top_down);
  config.setMaxIterations(GreedyRewriteConfig::kNoLimit);
  for (Region &region : unwrap(target)->getRegions())
    if (unwrap(target)->hasTrait<OpTrait::IsIsolatedFromAbove>())
      (void)applyPatternsGreedily(region, frozen, config);
    else
      (void)applyOpPatternsGreedily(nested_ops(region), frozen, config.setScope(&region));
}

void bridge_apply_once(BridgeListener *listener, MlirOperation target,
                       MlirFrozenRewritePatternSet patterns) {
  listener->prepared = static_cast<PreparedPatterns *>(patterns.ptr);
  for (Operation *op : nested_ops(unwrap(target)->getRegions()))
    if (succeeded(listener->dispatch(op, listener->rewriter)))
      return;
}

void bridge_eliminate_common_subexpressions(MlirRewriterBase rewriter, MlirOperation target) {
  DominanceInfo dominance;
  eliminateCommonSubExpressions(*static_cast<RewriterBase *>(rewriter.ptr), dominance,
                                unwrap(target));
}

bool bridge_op_is_loop(MlirOperation op) { return isa<LoopLikeOpInterface>(unwrap(op)); }

void bridge_loop_hoist_invariants(MlirOperation loop) {
  moveLoopInvariantCode(cast<LoopLikeOpInterface>(unwrap(loop)));
}

bool bridge_loop_promote(MlirRewriterBase rewriter, MlirOperation loop) {
  return succeeded(cast<LoopLikeOpInterface>(unwrap(loop))
                       .promoteIfSingleIteration(*static_cast<RewriterBase *>(rewriter.ptr)));
}

MlirPassManager bridge_pass_manager_new(MlirContext context) {
  return wrap(new PassManager(unwrap(context), "builtin.module", PassManager::Nesting::Implicit));
}

static const PassRegistryEntry *find_pass(StringRef argument) {
  const PassRegistryEntry *pipeline = PassPipelineInfo::lookup(argument);
  return pipeline ? pipeline : PassInfo::lookup(argument);
}

bool bridge_pass_is_registered(const char *argument) { return find_pass(argument); }

bool bridge_pass_manager_add(MlirPassManager manager, const char *argument, const char *options,
                             MlirStringCallback complain, void *data) {
  return succeeded(
      find_pass(argument)->addToPipeline(*unwrap(manager), options, [&](const Twine &message) {
        complain(wrap(message.str()), data);
        return failure();
      }));
}
