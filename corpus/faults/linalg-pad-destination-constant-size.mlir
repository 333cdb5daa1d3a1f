// MLIR: 22.1.8
// Cause: A reified size is taken for a value, although it may have folded to an attribute.
// Argument: `check` alone.
// Pattern: @tensor.pad
// Kind: crash
// Root: tensor.pad
// Ops: tensor.pad
// Needs: tensor\.pad
// Options: --patterns 'linalg.to_destination_style/@tensor.pad' --once
func.func @f(%arg0: index, %arg1: tensor<1x1x1xi1>) {
  %c0 = arith.constant 0 : index
  %false = arith.constant false
  %padded = tensor.pad %arg1 low[0, 0, 0] high[%arg0, %c0, 1] {
  ^bb0(%arg2: index, %arg3: index, %arg4: index):
    tensor.yield %false : i1
  } : tensor<1x1x1xi1> to tensor<?x?x2xi1>
  return
}

// -----

// Pattern: @tensor.pad
// Kind: invalid-ir
// Root: tensor.pad
// Ops: tensor.pad
// Needs: tensor\.pad
// Options: --patterns linalg.to_destination_style
func.func @f(%arg0: index, %arg1: tensor<1x1x2x1xindex>) -> tensor<2x1x?x2xindex> {
  %c1 = arith.constant 1 : index
  %padded = tensor.pad %arg1 low[0, 0, 0, 0] high[1, %arg0, %c1, 1] {
  ^bb0(%arg2: index, %arg3: index, %arg4: index, %arg5: index):
    tensor.yield %arg0 : index
  } : tensor<1x1x2x1xindex> to tensor<2x1x?x2xindex>
  return %padded : tensor<2x1x?x2xindex>
}

// -----

// Pattern: tracking:upstream
// Kind: crash
// Ops: tensor.pad
// Needs: tensor\.pad
// Options: --patterns 'linalg.to_destination_style/@tensor.pad' --once
func.func @f(%arg0: index, %arg1: f64, %arg2: tensor<1x1xf64>) -> tensor<?x?xf64> {
  %c0 = arith.constant 0 : index
  %padded = tensor.pad %arg2 low[%c0, %arg0] high[0, 0] {
  ^bb0(%arg3: index, %arg4: index):
    tensor.yield %arg1 : f64
  } : tensor<1x1xf64> to tensor<?x?xf64>
  return %padded : tensor<?x?xf64>
}
