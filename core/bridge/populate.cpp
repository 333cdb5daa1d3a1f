// Each row calls its function unqualified, on an argument that leads the compiler to the right
// namespace. A function that this version of MLIR lacks then gives an empty row, not an error.
#include "core/bridge/populate.h"

#include "mlir/CAPI/IR.h"
#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Conversion/VectorToGPU/VectorToGPU.h"
#include "mlir/Dialect/Affine/Transforms/Transforms.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/Bufferization/Transforms/Transforms.h"
#include "mlir/Dialect/Linalg/Transforms/Hoisting.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Math/Transforms/Passes.h"
#include "mlir/Dialect/MemRef/Transforms/ComposeSubView.h"
#include "mlir/Dialect/MemRef/Transforms/Transforms.h"
#include "mlir/Dialect/SCF/Transforms/Patterns.h"
#include "mlir/Dialect/Tensor/Transforms/Transforms.h"
#include "mlir/Dialect/Vector/Transforms/LoweringPatterns.h"
#include "mlir/Dialect/Vector/Transforms/VectorTransforms.h"
#include "mlir/Transforms/CommutativityUtils.h"
#if __has_include("mlir/Dialect/Affine/Transforms/Passes.h")
#include "mlir/Dialect/Affine/Transforms/Passes.h"
#endif
#if __has_include("mlir/Transforms/BubbleDownMemorySpaceCasts.h")
#include "mlir/Transforms/BubbleDownMemorySpaceCasts.h"
#endif

using namespace mlir;
using Request = const PopulateRequest &;
using Numbers = std::optional<SmallVector<int64_t>>;

#define ANCHOR(space)                                                                              \
  namespace mlir::space {                                                                          \
  struct AssayAnchor;                                                                              \
  }
// clang-format off
ANCHOR(affine) ANCHOR(arith) ANCHOR(bufferization) ANCHOR(linalg) ANCHOR(math) ANCHOR(memref)
ANCHOR(scf) ANCHOR(tensor) ANCHOR(vector) ANCHOR(assay)
    // clang-format on

    namespace {
  Numbers ask(DimensionCallback callback, Request request, Operation * op) {
    Numbers numbers;
    if (auto unrolled = dyn_cast<VectorUnrollOpInterface>(op))
      numbers = unrolled.getShapeForUnroll();
    else if (auto structured = dyn_cast<linalg::LinalgOp>(op))
      numbers = structured.getStaticLoopRanges();
    bool accepted = numbers && callback &&
                    callback(wrap(op), request.options, numbers->size(), numbers->data());
    return accepted ? numbers : std::nullopt;
  }

  auto control(Request r) {
    return [r](OpOperand *use) {
      return r.control(r.control_data, wrap(use->getOwner()), use->getOperandNumber());
    };
  }

  auto controlByOp(Request r) {
    return [r](Operation *op) { return r.control(r.control_data, wrap(op), 0); };
  }

  auto unrolling(Request r) {
    return vector::UnrollVectorOptions()
        .setNativeShapeFn([r](Operation *op) { return ask(r.shape, r, op); })
        .setUnrollTraversalOrderFn([r](Operation *op) { return ask(r.order, r, op); });
  }

  // The callback marks the dimensions to collapse.
  auto collapsing(Request r) {
    return [r](linalg::LinalgOp op) {
      SmallVector<ReassociationIndices> groups;
      if (Numbers marks = ask(r.shape, r, op))
        for (auto [dimension, mark] : llvm::enumerate(*marks))
          if (mark)
            (groups.empty() ? groups.emplace_back() : groups.back()).push_back(dimension);
      return groups;
    };
  }

  auto splitting(Request r) {
    return [r](linalg::LinalgOp op) {
      return linalg::SplitReductionOptions{ask(r.shape, r, op) ? r.options[0] : 0, 0,
                                           r.options[1] != 0};
    };
  }

  linalg::ControlDropUnitDims &dropping(Request r, linalg::ControlDropUnitDims &&options = {}) {
    using Strategy = linalg::ControlDropUnitDims::RankReductionStrategy;
    options.rankReductionStrategy =
        r.options[0] ? Strategy::ExtractInsertSlice : Strategy::ReassociativeReshape;
    return static_cast<linalg::ControlDropUnitDims &>(options);
  }

  template <typename Anchor> struct Within {
    RewritePatternSet &list;
    operator RewritePatternSet &() const { return list; }
  };

  using Populator = std::function<void(RewritePatternSet &, Request)>;

  template <typename Anchor, typename Call> Populator ifPresent(Call call) {
    if constexpr (std::is_invocable_v<Call, Within<Anchor>, Request>)
      return [call](RewritePatternSet &list, Request r) { call(Within<Anchor>{list}, r); };
    return nullptr;
  }

#define CALL(space, name, function, ...)                                                           \
  {#space "::" #name,                                                                              \
   ifPresent<space::AssayAnchor>([](auto set, [[maybe_unused]] Request r)                          \
                                     -> decltype(function(set __VA_OPT__(, ) __VA_ARGS__)) {       \
     function(set __VA_OPT__(, ) __VA_ARGS__);                                                     \
   })},
#define ROW(space, name, ...) CALL(space, name, populate##name##Patterns, __VA_ARGS__)
#define ODD(space, name, ...) CALL(space, name, populate##name, __VA_ARGS__)
} // namespace

// Patterns that MLIR offers only as classes.
namespace mlir::assay {
static void populateSwapSliceOfPadPatterns(RewritePatternSet &list, Request r, bool guarded) {
  list.add<linalg::ExtractSliceOfPadTensorSwapPattern>(
      list.getContext(), [allows = controlByOp(r), guarded](tensor::ExtractSliceOp op) {
        return allows(op) ? std::optional(guarded) : std::nullopt;
      });
}
static void populateVectorizeCopyPatterns(RewritePatternSet &list) {
  list.add<linalg::CopyVectorizationPattern>(list.getContext());
}
static void populateForwardCopiesPatterns(RewritePatternSet &list) {
  list.add<linalg::LinalgCopyVTRForwardingPattern, linalg::LinalgCopyVTWForwardingPattern>(
      list.getContext());
}
} // namespace mlir::assay

static const Populator *find(StringRef name) {
  static const std::pair<StringRef, Populator> rows[] = {
#include "core/bridge/populate.def"
  };
  const auto *row = llvm::find_if(rows, [&](const auto &each) { return each.first == name; });
  return row != std::end(rows) && row->second ? &row->second : nullptr;
}

bool populate_exists(const char *name) { return find(name); }

void populate(const char *name, MlirRewritePatternSet list, const PopulateRequest *request) {
  (*find(name))(*static_cast<RewritePatternSet *>(list.ptr), *request);
}

namespace {
struct FunctionPass : PassWrapper<FunctionPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FunctionPass)
  using Body = void (*)(RewriterBase &, Operation *);
  FunctionPass(StringRef name, Body run) : argument(name), body(run) {}
  StringRef getArgument() const override { return argument; }
  StringRef getName() const override { return argument; }
  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    body(rewriter, getOperation());
  }
  StringRef argument;
  Body body;
};

void registerFunction(StringRef name, FunctionPass::Body body) {
  if (!PassInfo::lookup(name))
    registerPass([=] { return std::make_unique<FunctionPass>(name, body); });
}
} // namespace

void populate_register_passes(void) {
  registerFunction("hoist-redundant-vector-transfers", [](RewriterBase &, Operation *op) {
    linalg::hoistRedundantVectorTransfers(op);
  });
  registerFunction("hoist-redundant-vector-broadcasts", linalg::hoistRedundantVectorBroadcasts);
  registerFunction("forward-vector-transfers", vector::transferOpflowOpt);
}
