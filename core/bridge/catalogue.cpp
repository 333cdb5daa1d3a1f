#include "core/bridge/catalogue.h"

#include "core/bridge/listener.hpp"

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

using namespace mlir;

namespace {
RewritePatternSet &patterns(MlirRewritePatternSet list) {
  return *static_cast<RewritePatternSet *>(list.ptr);
}

// MLIR interns names with a final NUL.
const char *text(OperationName op) { return op.getIdentifier().data(); }

const RewritePattern &native(const void *pattern) {
  return *static_cast<const RewritePattern *>(pattern);
}

struct Forwarder : RewritePattern {
  template <typename... Root>
  Forwarder(MLIRContext *context, PatternBenefit worth, Root... root)
      : RewritePattern(root..., worth, context) {}
  LogicalResult matchAndRewrite(Operation *op, PatternRewriter &rewriter) const override {
    return body(op, rewriter);
  }
  using RewritePattern::MatchAnyOpTypeTag, RewritePattern::MatchInterfaceOpTypeTag,
      RewritePattern::MatchTraitOpTypeTag;
  std::function<LogicalResult(Operation *, PatternRewriter &)> body;
  void *data = nullptr;
};

template <typename... Root>
Forwarder &add(MlirRewritePatternSet list, const char *name, PatternBenefit benefit, Root... root) {
  auto *pattern = new Forwarder(patterns(list).getContext(), benefit, root...);
  pattern->setDebugName(name);
  patterns(list).add(std::unique_ptr<RewritePattern>(pattern));
  return *pattern;
}

Forwarder &addAt(MlirRewritePatternSet list, const char *name, const char *root,
                 PatternBenefit benefit) {
  return root ? add(list, name, benefit, StringRef(root))
              : add(list, name, benefit, Forwarder::MatchAnyOpTypeTag());
}

Forwarder &addLike(MlirRewritePatternSet list, const char *name, const Pattern &like) {
  if (std::optional<TypeID> interface = like.getRootInterfaceID())
    return add(list, name, like.getBenefit(), Forwarder::MatchInterfaceOpTypeTag(), *interface);
  if (std::optional<TypeID> trait = like.getRootTraitID())
    return add(list, name, like.getBenefit(), Forwarder::MatchTraitOpTypeTag(), *trait);
  std::optional<OperationName> op = like.getRootKind();
  return addAt(list, name, op ? text(*op) : nullptr, like.getBenefit());
}

void connect(Forwarder &pattern, PatternCallback callback, void *data) {
  pattern.data = data;
  pattern.body = [=](Operation *op, PatternRewriter &rewriter) {
    return success(callback(data, wrap(op), {static_cast<RewriterBase *>(&rewriter)}));
  };
}
} // namespace

MlirRewritePatternSet pattern_list_new(MlirContext context) {
  return {new RewritePatternSet(unwrap(context))};
}

void pattern_list_free(MlirRewritePatternSet list) { delete &patterns(list); }

size_t pattern_list_length(MlirRewritePatternSet list) {
  return patterns(list).getNativePatterns().size();
}

PatternFacts pattern_list_at(MlirRewritePatternSet list, size_t index) {
  const RewritePattern &pattern = *patterns(list).getNativePatterns()[index];
  std::optional<OperationName> op = pattern.getRootKind();
  const char *root = op                             ? text(*op)
                     : pattern.getRootInterfaceID() ? "interface"
                     : pattern.getRootTraitID()     ? "trait"
                                                    : "any";
  return {&pattern, wrap(pattern.getDebugName()), root, pattern.getBenefit().getBenefit()};
}

void pattern_list_add_callback(MlirRewritePatternSet list, const char *name, const char *root,
                               unsigned benefit, PatternCallback callback, void *data) {
  connect(addAt(list, name, root, benefit), callback, data);
}

void pattern_list_add_proxy(MlirRewritePatternSet list, const char *name, const void *original,
                            PatternCallback callback, void *data) {
  connect(addLike(list, name, native(original)), callback, data);
}

void pattern_list_add_dialect(MlirRewritePatternSet list, const char *dialect) {
  patterns(list).getContext()->getLoadedDialect(dialect)->getCanonicalizationPatterns(
      patterns(list));
}

void pattern_list_add_dialect_ops(MlirRewritePatternSet list, const char *dialect) {
  MLIRContext *context = patterns(list).getContext();
  for (RegisteredOperationName op : context->getRegisteredOperations())
    if (op.getDialect().getNamespace() == dialect)
      op.getCanonicalizationPatterns(patterns(list), context);
}

void pattern_list_add_described(MlirRewritePatternSet list, MlirOperation descriptor) {
  Operation *op = unwrap(descriptor);
  transform::TransformState state =
      transform::detail::makeTransformStateForTesting(op->getParentRegion(), op);
  cast<transform::PatternDescriptorOpInterface>(op).populatePatternsWithState(patterns(list),
                                                                              state);
}

void pattern_list_add_pdl(MlirRewritePatternSet list, const char *name, const char *root,
                          unsigned benefit, MlirOperation module) {
  FrozenRewritePatternSet frozen(PDLPatternModule(cast<ModuleOp>(unwrap(module))));
  addAt(list, name, root, benefit).body = [frozen](Operation *op, PatternRewriter &rewriter) {
    PatternApplicator applicator(frozen);
    applicator.applyDefaultCostModel();
    return applicator.matchAndRewrite(op, rewriter);
  };
}

MlirFrozenRewritePatternSet pattern_list_freeze(MlirRewritePatternSet list) {
  auto *frozen = new PreparedPatterns(std::move(patterns(list)));
  pattern_list_free(list);
  return {frozen};
}

void frozen_proxies_free(MlirFrozenRewritePatternSet frozen) {
  delete static_cast<PreparedPatterns *>(frozen.ptr);
}

// MLIR shows its lists as constant, but they are ours alone.
void frozen_proxies_sort(MlirFrozenRewritePatternSet frozen, uint64_t (*key)(const void *data)) {
  auto &set = *static_cast<PreparedPatterns *>(frozen.ptr);
  set.sorted.reset();
  auto before = [key](const auto &left, const auto &right) {
    return key(static_cast<Forwarder &>(*left).data) < key(static_cast<Forwarder &>(*right).data);
  };
  for (const auto &[op, list] : set.getOpSpecificNativePatterns())
    llvm::sort(const_cast<std::vector<RewritePattern *> &>(list), before);
  auto any = set.getMatchAnyOpNativePatterns();
  if (!any.empty()) {
    struct Opened : decltype(any.begin()) { using decltype(any.begin())::wrapped; };
    auto *first =
        const_cast<std::unique_ptr<RewritePattern> *>(&*(any.begin().*&Opened::wrapped)());
    std::sort(first, first + llvm::size(any), before);
  }
}

bool pattern_apply(const void *pattern, MlirOperation op, MlirRewriterBase rewriter) {
  auto *base = static_cast<RewriterBase *>(rewriter.ptr);
  return succeeded(
      native(pattern).matchAndRewrite(unwrap(op), *static_cast<PatternRewriter *>(base)));
}

void pattern_report_failure(MlirRewriterBase rewriter, MlirOperation op, const char *reason) {
  (void)static_cast<RewriterBase *>(rewriter.ptr)->notifyMatchFailure(unwrap(op), reason);
}

void pattern_each_root(const void *pattern, NameCallback visit, void *data) {
  if (std::optional<OperationName> op = native(pattern).getRootKind())
    return visit(text(*op), data);
  std::optional<TypeID> interface = native(pattern).getRootInterfaceID();
  std::optional<TypeID> trait = native(pattern).getRootTraitID();
  for (RegisteredOperationName op : native(pattern).getContext()->getRegisteredOperations())
    if ((interface && op.hasInterface(*interface)) || (trait && op.hasTrait(*trait)))
      visit(text(op), data);
}

void context_each_dialect(MlirContext context, NameCallback visit, void *data) {
  for (Dialect *dialect : unwrap(context)->getLoadedDialects())
    visit(StringAttr::get(unwrap(context), dialect->getNamespace()).data(), data);
}

void context_each_op(MlirContext context, NameCallback visit, void *data) {
  for (RegisteredOperationName op : unwrap(context)->getRegisteredOperations())
    visit(text(op), data);
}

void context_each_pattern_descriptor(MlirContext context, NameCallback visit, void *data) {
  for (RegisteredOperationName op : unwrap(context)->getRegisteredOperations())
    if (op.hasInterface<transform::PatternDescriptorOpInterface>())
      visit(text(op), data);
}
