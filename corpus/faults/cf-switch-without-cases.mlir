// MLIR: 22.1.8
// Cause: The patterns of `cf.switch` read its optional case values, although a switch with only a
//   default has none.
// Argument: `check` alone.
// Pattern: @cf.switch#2
// Kind: crash
// Root: cf.switch
// Ops: no ops
// Needs: default: [^\n]*\]
// Options: --patterns 'canonicalization.cf/@cf.switch#2' --once
func.func @f(%arg0: i32, %arg1: f16) {
  cf.switch %arg0 : i32, [
    default: ^bb1]
^bb1:  // pred: ^bb0
  cf.br ^bb2(%arg1, %arg1 : f16, f16)
^bb2(%0: f16, %1: f16):  // pred: ^bb1
  return
}

// -----

// Pattern: @cf.switch#2
// Kind: crash
// Root: cf.switch
// Ops: scf.execute_region
// Needs: default: [^\n]*\]
// Options: --patterns 'canonicalization.cf/@cf.switch#2' --once
func.func @f(%arg0: i32) {
  %0 = scf.execute_region -> i32 {
    cf.switch %arg0 : i32, [
      default: ^bb1(%arg0 : i32)]
  ^bb1(%1: i32):  // pred: ^bb0
    cf.br ^bb2(%1 : i32)
  ^bb2(%2: i32):  // pred: ^bb1
    scf.yield %2 : i32
  }
  return
}

// -----

// Pattern: @cf.switch#4
// Kind: crash
// Root: cf.switch
// Ops: no ops
// Needs: default: [^\n]*\]
// Options: --patterns canonicalization --order-seed 135
func.func @f(%arg0: i32, %arg1: f32) {
  cf.switch %arg0 : i32, [
    default: ^bb1]
^bb1:  // pred: ^bb0
  cf.switch %arg0 : i32, [
    default: ^bb2,
    0: ^bb3(%arg1 : f32)
  ]
^bb2:  // pred: ^bb1
  cf.br ^bb3(%arg1 : f32)
^bb3(%0: f32):  // 2 preds: ^bb1, ^bb2
  return
}

// -----

// Pattern: @cf.switch#4
// Kind: crash
// Root: cf.switch
// Ops: scf.execute_region
// Needs: default: [^\n]*\]
// Options: --patterns 'canonicalization.cf/@cf.switch#4' --once
func.func @f(%arg0: i76, %arg1: i32) {
  %0 = scf.execute_region -> i76 {
    cf.switch %arg1 : i32, [
      default: ^bb1]
  ^bb1:  // pred: ^bb0
    cf.br ^bb2(%arg0 : i76)
  ^bb2(%1: i76):  // pred: ^bb1
    scf.yield %1 : i76
  }
  return
}

// -----

// Pattern: @cf.switch#5
// Kind: crash
// Root: cf.switch
// Ops: no ops
// Needs: default: [^\n]*\]
// Options: --patterns 'canonicalization.cf/@cf.switch#5' --once
func.func @f(%arg0: i32, %arg1: i64) {
  cf.switch %arg0 : i32, [
    default: ^bb1,
    0: ^bb2(%arg1 : i64),
    0: ^bb3,
    0: ^bb3
  ]
^bb1:  // pred: ^bb0
  cf.br ^bb4(%arg1 : i64)
^bb2(%0: i64):  // pred: ^bb0
  cf.switch %arg0 : i32, [
    default: ^bb4(%arg1 : i64)]
^bb3:  // 2 preds: ^bb0, ^bb0
  cf.br ^bb4(%arg1 : i64)
^bb4(%1: i64):  // 3 preds: ^bb1, ^bb2, ^bb3
  return
}
