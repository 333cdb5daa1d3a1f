// MLIR: 22.1.8
// Cause: The two constants are combined before the pattern knows that they fold, and the op stays
//   when it fails.
// Argument: Its source.
// Pattern: @index.maxu
// Kind: broken-contract
// Root: index.maxu
// Ops: index.maxu index.maxu
// Options: --patterns 'canonicalization.index/@index.maxu' --once
func.func @f() {
  %c4294967296 = arith.constant 4294967296 : index
  %c1 = arith.constant 1 : index
  %0 = index.maxu %c4294967296, %c4294967296
  %1 = index.maxu %0, %c1
  return
}

// -----

// Pattern: @index.xor
// Kind: broken-contract
// Root: index.xor
// Ops: ub.poison index.xor index.xor
// Options: --patterns canonicalization.index
func.func @f(%arg0: index) -> index {
  %0 = ub.poison : index
  %c0 = arith.constant 0 : index
  %1 = index.xor %arg0, %0
  %2 = index.xor %1, %c0
  return %2 : index
}

// -----

// Pattern: @index.add
// Kind: broken-contract
// Root: index.add
// Ops: ub.poison index.add index.add
// Options: --patterns canonicalization.index
func.func @f() -> index {
  %0 = ub.poison : index
  %c1 = arith.constant 1 : index
  %1 = index.add %0, %0
  %2 = index.add %1, %c1
  return %2 : index
}

// -----

// Pattern: @index.and
// Kind: broken-contract
// Root: index.and
// Ops: ub.poison index.and index.and
// Options: --patterns 'canonicalization.index/@index.and' --once
func.func @f(%arg0: index) {
  %c0 = arith.constant 0 : index
  %0 = ub.poison : index
  %1 = index.and %arg0, %c0
  %2 = index.and %1, %0
  return
}

// -----

// Pattern: @index.mul
// Kind: broken-contract
// Root: index.mul
// Ops: ub.poison index.mul index.mul
// Options: --patterns 'canonicalization.index/@index.mul' --once
func.func @f(%arg0: index) {
  %c2 = arith.constant 2 : index
  %0 = ub.poison : index
  %1 = index.mul %arg0, %c2
  %2 = index.mul %1, %0
  return
}
