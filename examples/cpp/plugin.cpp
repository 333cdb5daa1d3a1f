// Patterns in C++, one right and one faulty, offered both as a set and as a pass:
//
//   mlir-assay check input.mlir --load ./shifts.so --patterns shifts
//   mlir-assay check input.mlir --load ./shifts.so --pass-pipeline use-shifts
//   mlir-assay fuzz --load ./shifts.so --patterns shifts --time 5s
//   mlir-assay prove --load ./shifts.so shifts --time 10s
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

#include <mlir-assay.h>

using namespace mlir;

namespace {
template <typename Shift>
LogicalResult replaceWithShift(Operation *division, PatternRewriter &rewriter) {
  APInt divisor;
  Type type = division->getResult(0).getType();
  if (!type.isInteger() || !matchPattern(division->getOperand(1), m_ConstantInt(&divisor)))
    return rewriter.notifyMatchFailure(division, "the divisor is not a scalar constant");
  if (!divisor.isPowerOf2())
    return rewriter.notifyMatchFailure(division, "the divisor is not a power of two");
  Value amount = arith::ConstantOp::create(rewriter, division->getLoc(),
                                           rewriter.getIntegerAttr(type, divisor.logBase2()));
  rewriter.replaceOpWithNewOp<Shift>(division, division->getOperand(0), amount);
  return success();
}

// Right.
struct UnsignedDivideAsShift : OpRewritePattern<arith::DivUIOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(arith::DivUIOp op, PatternRewriter &rewriter) const override {
    return replaceWithShift<arith::ShRUIOp>(op, rewriter);
  }
};

// Faulty: a shift rounds a negative quotient down, and a division rounds it up.
struct SignedDivideAsShift : OpRewritePattern<arith::DivSIOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(arith::DivSIOp op, PatternRewriter &rewriter) const override {
    return replaceWithShift<arith::ShRSIOp>(op, rewriter);
  }
};

void populateShiftPatterns(RewritePatternSet &patterns) {
  patterns.add<UnsignedDivideAsShift, SignedDivideAsShift>(patterns.getContext());
}

struct UseShifts : PassWrapper<UseShifts, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(UseShifts)
  StringRef getArgument() const override { return "use-shifts"; }
  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    populateShiftPatterns(patterns);
    if (failed(applyPatternsGreedily(getOperation(), std::move(patterns))))
      signalPassFailure();
  }
};
} // namespace

// These lines are all that an existing populate function needs.
static const AssaySet sets[] = {
    {"shifts", "Divisions as shifts", nullptr, assay_populate<populateShiftPatterns>}, {}};
static const AssayPlugin plugin = {sets};
ASSAY_PLUGIN(plugin);

// MLIR's standard entry point, as `mlir-opt --load-pass-plugin` takes it.
extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "shifts", "1", [] { PassRegistration<UseShifts>(); }};
}
