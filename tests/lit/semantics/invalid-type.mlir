// This pattern takes dynamic sizes for those of vectors, and MLIR's verifier does not notice.
// REQUIRES: mlir-22
// RUN: %exits 3 mlir-assay check %s --patterns VectorizeConvolution --once | FileCheck %s
// CHECK: unsupported{{.*}}a size that MLIR rules out
func.func @f(%in: tensor<1x?x1xi16>, %filter: tensor<3x1x3xi16>, %out: tensor<1x?x?xi16>) -> tensor<1x?x?xi16> {
  %r = linalg.conv_1d_nwc_wcf {strides = dense<1> : tensor<1xi64>, dilations = dense<2> : tensor<1xi64>}
    ins(%in, %filter : tensor<1x?x1xi16>, tensor<3x1x3xi16>) outs(%out : tensor<1x?x?xi16>) -> tensor<1x?x?xi16>
  return %r : tensor<1x?x?xi16>
}
