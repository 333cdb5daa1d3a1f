// MLIR: 22.1.8
// Cause: A sum that folds to poison is asked for its type, which poison lacks.
// Argument: `mlir-opt` crashes too.
// Pattern: fold:arith.addui_extended
// Kind: crash
// Root: arith.addui_extended
// Ops: ub.poison arith.addui_extended
// Needs: ub\.poison
// Options: --patterns canonicalization.arith
func.func @f(%arg0: i32) -> i1 {
  %0 = ub.poison : i32
  %sum, %overflow = arith.addui_extended %arg0, %0 : i32, i1
  return %overflow : i1
}

// -----

// Pattern: fold:arith.addui_extended
// Kind: crash
// Root: arith.addui_extended
// Ops: ub.poison linalg.generic arith.addui_extended
// Needs: ub\.poison
// Options: --patterns canonicalization.memref
func.func @f(%arg0: memref<i32>) {
  %0 = ub.poison : i32
  linalg.generic {indexing_maps = [affine_map<() -> ()>], iterator_types = []} outs(%arg0 : memref<i32>) {
  ^bb0(%out: i32):
    %sum, %overflow = arith.addui_extended %out, %0 : i32, i1
    linalg.yield %sum : i32
  }
  return
}
