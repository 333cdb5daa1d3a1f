// MLIR: 22.1.8
// Cause: An op inside `vector.mask` is unrolled in the mask's region.
// Argument: MLIR's verifier.
// Pattern: UnrollGatherPattern
// Kind: invalid-ir
// Root: vector.gather
// Ops: vector.mask vector.gather
// Needs: 'vector\.mask' op expects only one operation to mask
// Options: --patterns 'vector.unroll{size=1}'
func.func @f(%arg0: index, %arg1: tensor<1xi1>, %arg2: vector<2xi1>, %arg3: vector<2xindex>) -> vector<2xi1> {
  %0 = vector.mask %arg2 { vector.gather %arg1[%arg0] [%arg3], %arg2, %arg2 : tensor<1xi1>, vector<2xindex>, vector<2xi1>, vector<2xi1> into vector<2xi1> } : vector<2xi1> -> vector<2xi1>
  return %0 : vector<2xi1>
}

// -----

// Pattern: UnrollTransferReadPattern
// Kind: invalid-ir
// Root: vector.transfer_read
// Ops: vector.mask vector.transfer_read
// Needs: 'vector\.mask' op expects only one operation to mask
// Options: --patterns 'vector.unroll{size=1}/UnrollTransferReadPattern' --once
func.func @f(%arg0: i32, %arg1: memref<1xi32>, %arg2: vector<2xi1>, %arg3: index) {
  %0 = vector.mask %arg2 { vector.transfer_read %arg1[%arg3], %arg0 : memref<1xi32>, vector<2xi32> } : vector<2xi1> -> vector<2xi32>
  return
}

// -----

// Pattern: UnrollTransferWritePattern
// Kind: invalid-ir
// Root: vector.transfer_write
// Ops: vector.mask vector.transfer_write
// Needs: 'vector\.mask' op expects only one operation to mask
// Options: --patterns 'vector.unroll{size=1}'
func.func @f(%arg0: index, %arg1: vector<2xi1>, %arg2: memref<1xi4>, %arg3: vector<2xi4>) {
  vector.mask %arg1 { vector.transfer_write %arg3, %arg2[%arg0] : vector<2xi4>, memref<1xi4> } : vector<2xi1>
  return
}

// -----

// Pattern: UnrollContractionPattern
// Kind: invalid-ir
// Root: vector.contract
// Ops: vector.mask vector.contract
// Needs: 'vector\.mask' op expects only one operation to mask
// Options: --patterns vector.unroll/UnrollContractionPattern --once
func.func @f(%arg0: vector<3x1xbf16>, %arg1: vector<1xbf16>, %arg2: vector<1x3xi1>, %arg3: vector<3xbf16>) {
  %0 = vector.mask %arg2 { vector.contract {indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg0, %arg3, %arg1 : vector<3x1xbf16>, vector<3xbf16> into vector<1xbf16> } : vector<1x3xi1> -> vector<1xbf16>
  return
}

// -----

// Pattern: UnrollMultiReductionPattern
// Kind: invalid-ir
// Root: vector.multi_reduction
// Ops: vector.mask vector.multi_reduction
// Needs: 'vector\.mask' op expects only one operation to mask
// Options: --patterns vector.unroll/UnrollMultiReductionPattern --once
func.func @f(%arg0: vector<3xbf16>, %arg1: vector<3xi1>) {
  %0 = vector.mask %arg1 { vector.multi_reduction <minnumf>, %arg0, %arg0 [] : vector<3xbf16> to vector<3xbf16> } : vector<3xi1> -> vector<3xbf16>
  return
}

// -----

// Pattern: UnrollReductionPattern
// Kind: invalid-ir
// Root: vector.reduction
// Ops: vector.mask vector.reduction
// Needs: 'vector\.mask' op expects only one operation to mask
// Options: --patterns 'vector.unroll{size=1}/UnrollReductionPattern' --once
func.func @f(%arg0: vector<2xi1>) {
  %0 = vector.mask %arg0 { vector.reduction <add>, %arg0 : vector<2xi1> into i1 } : vector<2xi1> -> i1
  return
}
