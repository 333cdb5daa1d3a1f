// An opt-like program that knows nothing of mlir-assay, with one right pattern and one faulty one:
//
//   mlir-assay check input.mlir --tool './toy-opt --expand-minui --expand-minsi'
//   mlir-assay fuzz --tool './toy-opt --expand-minsi' --time 10s
//   mlir-assay prove --tool './toy-opt --expand-minui' arith.minui
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/InitAllDialects.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

using namespace mlir;

namespace {
// Right for arith.minui. Faulty for arith.minsi, which needs a signed comparison.
template <typename Minimum> LogicalResult expand(Minimum op, PatternRewriter &rewriter) {
  Value is_less = arith::CmpIOp::create(rewriter, op.getLoc(), arith::CmpIPredicate::ult,
                                        op.getLhs(), op.getRhs());
  rewriter.replaceOpWithNewOp<arith::SelectOp>(op, is_less, op.getLhs(), op.getRhs());
  return success();
}

template <typename Minimum> struct Expand : PassWrapper<Expand<Minimum>, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Expand)
  StringRef getArgument() const override {
    return std::is_same_v<Minimum, arith::MinUIOp> ? "expand-minui" : "expand-minsi";
  }
  void runOnOperation() override {
    RewritePatternSet patterns(&this->getContext());
    patterns.add(expand<Minimum>);
    walkAndApplyPatterns(this->getOperation(), std::move(patterns));
  }
};
} // namespace

int main(int argc, char **argv) {
  registerPass([] { return std::make_unique<Expand<arith::MinUIOp>>(); });
  registerPass([] { return std::make_unique<Expand<arith::MinSIOp>>(); });
  DialectRegistry registry;
  registerAllDialects(registry);
  return asMainReturnCode(MlirOptMain(argc, argv, "A toy optimizer\n", registry));
}
