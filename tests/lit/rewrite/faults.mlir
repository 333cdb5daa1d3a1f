// Each fault that shows without semantics is blamed on the pattern that has it, and costs only the
// function that it is in.
// DEFINE: %{check} = %exits 1 mlir-assay check %s --load %build/tests/plugins/faulty.so --patterns
// DEFINE: %{apply} = %exits 2 mlir-assay apply %s --load %build/tests/plugins/faulty.so --patterns

// RUN: %{check} dangling-handle | FileCheck %s --check-prefixes=DANGLING,REST
// DANGLING: @and: refuted: dangling-handle in DestroyUnannounced on arith.andi
// DANGLING-NEXT: it erased the arith.andi behind the rewriter's back
func.func @and(%a: i8, %b: i8) -> i8 {
  %r = arith.andi %a, %b : i8
  return %r : i8
}

// RUN: %{check} invalid-ir | FileCheck %s --check-prefixes=INVALID,REST
// INVALID: @or: refuted: invalid-ir in DropOperand on arith.ori
// INVALID-NEXT: the result does not verify: 'arith.ori' op expected 2 operands
// RUN: %{apply} invalid-ir --once 2>&1 | FileCheck %s --check-prefix=APPLY-INVALID
// APPLY-INVALID: the result does not verify
func.func @or(%a: i8, %b: i8) -> i8 {
  %r = arith.ori %a, %b : i8
  return %r : i8
}

// RUN: %{check} broken-contract | FileCheck %s --check-prefixes=CONTRACT,REST
// CONTRACT: @maxsi: refuted: broken-contract in ChangeAndFail
// CONTRACT-NEXT: it changed the IR but reported failure
func.func @maxsi(%a: i8, %b: i8) -> i8 {
  %r = arith.maxsi %a, %b : i8
  return %r : i8
}

// CONTRACT: @minsi: refuted: broken-contract in SucceedIdly
// CONTRACT-NEXT: it reported success but changed nothing
func.func @minsi(%a: i8, %b: i8) -> i8 {
  %r = arith.minsi %a, %b : i8
  return %r : i8
}

// CONTRACT: @maxui: refuted: broken-contract in BypassRewriter
// CONTRACT-NEXT: it changed the arith.maxui behind the rewriter's back
func.func @maxui(%a: i8, %b: i8) -> i8 {
  %r = arith.maxui %a, %b : i8
  return %r : i8
}

// RUN: %{check} ignored-veto --control single-use | FileCheck %s --check-prefixes=VETO,REST
// VETO: @xor: refuted: ignored-veto in AskAndIgnore
func.func @xor(%a: i8, %b: i8) -> (i8, i8) {
  %shared = arith.addi %a, %b : i8
  %r = arith.xori %shared, %b : i8
  return %r, %shared : i8, i8
}

// RUN: %{check} no-convergence | FileCheck %s --check-prefixes=CYCLE,REST
// CYCLE: @minui: refuted: no-convergence in Mark -> Unmark
// RUN: %{apply} no-convergence 2>&1 | FileCheck %s --check-prefix=APPLY-CYCLE
// APPLY-CYCLE: error: in @minui, the rewrite goes round in a cycle: Mark -> Unmark
func.func @minui(%a: i8, %b: i8) -> i8 {
  %r = arith.minui %a, %b : i8
  return %r : i8
}

// RUN: %{check} crash | FileCheck %s --check-prefixes=CRASH,REST
// CRASH: @shl: refuted: crash in Crash on arith.shli
// CRASH-NEXT: Segmentation fault
// RUN: %{apply} crash 2>&1 | FileCheck %s --check-prefix=APPLY-CRASH
// APPLY-CRASH: error: Crash crashed
func.func @shl(%a: i8, %b: i8) -> i8 {
  %r = arith.shli %a, %b : i8
  return %r : i8
}

// RUN: %{check} hang --hang-timeout 500ms | FileCheck %s --check-prefixes=HANG,REST
// HANG: @shr: refuted: hang in Hang on arith.shrui
func.func @shr(%a: i8, %b: i8) -> i8 {
  %r = arith.shrui %a, %b : i8
  return %r : i8
}

// REST: @bystander: proved
func.func @bystander(%a: i16) -> i16 {
  %wide = arith.extsi %a : i16 to i32
  %r = arith.trunci %wide : i32 to i16
  return %r : i16
}
