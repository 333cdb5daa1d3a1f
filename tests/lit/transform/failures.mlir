// DEFINE: %{apply} = mlir-assay apply %s --transform --entry-point

func.func @f(%a: i32, %b: i32, %c: i1) -> (i32, i32, i32) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %same = arith.ori %a, %zero : i32
  %first = arith.muli %a, %b : i32
  %second = arith.muli %first, %one : i32
  %r = scf.if %c -> i32 {
    %inner = arith.subi %b, %zero : i32
    scf.yield %inner : i32
  } else {
    scf.yield %a : i32
  }
  %m = arith.minui %r, %b : i32
  return %same, %second, %m : i32, i32, i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @canonicalize(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f { transform.apply_patterns.canonicalization } : !transform.any_op
    transform.yield
  }

  // RUN: %exits 2 %{apply} lose 2>&1 | FileCheck %s --check-prefix=LOST
  // LOST: error: a handle that is still needed lost the arith.ori at {{.*}}failures.mlir:6:11: it was replaced by a block argument
  transform.named_sequence @lose(%root: !transform.any_op {transform.readonly}) {
    %or = transform.structured.match ops{["arith.ori"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.include @canonicalize failures(propagate) (%root) : (!transform.any_op) -> ()
    transform.annotate %or "late" : !transform.any_op
    transform.yield
  }

  // A handle with no later use may be lost.
  // RUN: %{apply} dead | FileCheck %s --check-prefix=DEAD
  // DEAD: func @f
  // DEAD-NOT: = arith.ori
  // DEAD: return
  transform.named_sequence @dead(%root: !transform.any_op {transform.readonly}) {
    %or = transform.structured.match ops{["arith.ori"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.annotate %or "early" : !transform.any_op
    transform.include @canonicalize failures(propagate) (%root) : (!transform.any_op) -> ()
    transform.yield
  }

  // The script's handles follow the chosen policy.
  // RUN: %{apply} follow | FileCheck %s --check-prefix=FOLLOWED
  // FOLLOWED: arith.muli %arg0, %arg1 {followed}
  // RUN: %exits 2 %{apply} follow --tracking conservative 2>&1 | FileCheck %s --check-prefix=CONSERVATIVE
  // CONSERVATIVE: lost the arith.muli at {{.*}}: it was replaced by an op that existed before
  transform.named_sequence @follow(%root: !transform.any_op {transform.readonly}) {
    %all = transform.structured.match ops{["arith.muli"]} in %root : (!transform.any_op) -> !transform.any_op
    %first, %second = transform.split_handle %all : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.include @canonicalize failures(propagate) (%root) : (!transform.any_op) -> ()
    transform.annotate %second "followed" : !transform.any_op
    transform.yield
  }

  // Only what is nested in the target changes, and the target need not be isolated.
  // RUN: %{apply} nested | FileCheck %s --check-prefix=NESTED
  // NESTED: = arith.ori
  // NESTED: scf.if
  // NESTED-NEXT: scf.yield %arg1
  // RUN: %exits 2 %{apply} nested --require-isolated 2>&1 | FileCheck %s --check-prefix=ISOLATED
  // ISOLATED: error: the target scf.if is not isolated from above
  transform.named_sequence @nested(%root: !transform.any_op {transform.readonly}) {
    %if = transform.structured.match ops{["scf.if"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %if { transform.apply_patterns.canonicalization } : !transform.any_op
    transform.yield
  }

  // RUN: %{apply} suppressed --require-isolated | FileCheck %s --check-prefix=SUPPRESSED
  // SUPPRESSED: = arith.subi
  transform.named_sequence @suppressed(%root: !transform.any_op {transform.readonly}) {
    transform.include @nested failures(suppress) (%root) : (!transform.any_op) -> ()
    transform.yield
  }
}
