// Hands MLIR's notifications to C, and then to the transform interpreter's listener if it has one.
#pragma once

#include "core/bridge/rewriting.h"

#include <llvm/ADT/StringMap.h>
#include <mlir/IR/PatternMatch.h>
#include <mlir/Rewrite/PatternApplicator.h>

namespace mlir {
class PassManager;
}

// What the bridge's frozen sets point to. MLIR's greedy driver copies and sorts its patterns each
// time that it starts, which for a small function takes longer than applying them.
struct PreparedPatterns : mlir::FrozenRewritePatternSet {
  using FrozenRewritePatternSet::FrozenRewritePatternSet;
  mlir::PatternApplicator &applicator();
  std::optional<mlir::PatternApplicator> sorted; // reset it when the order changes
};

struct BridgeListener final : mlir::RewriterBase::Listener {
  BridgeListener(mlir::MLIRContext *context, const BridgeEvents &callbacks, void *callback_data);
  ~BridgeListener() override;

  void notifyOperationInserted(mlir::Operation *op, mlir::OpBuilder::InsertPoint from) override;
  void notifyOperationModified(mlir::Operation *op) override;
  void notifyOperationReplaced(mlir::Operation *op, mlir::ValueRange values) override;
  using Listener::notifyOperationReplaced;
  void notifyOperationErased(mlir::Operation *op) override;
  void notifyBlockInserted(mlir::Block *block, mlir::Region *, mlir::Region::iterator) override;
  void notifyBlockErased(mlir::Block *block) override;
  void notifyPatternBegin(const mlir::Pattern &pattern, mlir::Operation *op) override;
  void notifyPatternEnd(const mlir::Pattern &, mlir::LogicalResult status) override;
  void notifyMatchFailure(mlir::Location location,
                          llvm::function_ref<void(mlir::Diagnostic &)> describe) override;

  // Tries the prepared patterns on an op, and announces each attempt as the greedy driver would.
  mlir::LogicalResult dispatch(mlir::Operation *op, mlir::PatternRewriter &through);

  PreparedPatterns *prepared = nullptr;
  mlir::FrozenRewritePatternSet dispatching; // one pattern, which calls `dispatch`
  const mlir::Pattern *dispatcher;
  BridgeEvents events;
  void *data;
  bool wants_match_failures = false;
  mlir::RewriterBase::Listener *next = nullptr;
  mlir::PatternRewriter rewriter;
  llvm::StringMap<std::unique_ptr<mlir::PassManager>> canonicalizers; // by their options
};
