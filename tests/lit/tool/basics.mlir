// RUN: mlir-assay check %s --tool 'mlir-opt --canonicalize' | FileCheck %s
// CHECK: 2 functions: 1 proved, 1 unchanged
// RUN: mlir-assay apply %s --tool 'mlir-opt --canonicalize' > %t.ours
// RUN: mlir-opt %s --canonicalize | diff - %t.ours

// One start serves all functions.
// RUN: rm -f %t.starts
// RUN: mlir-assay check %s --tool 'bash %S/Inputs/moody-opt %t.starts'
// RUN: count 1 < %t.starts

// DEFINE: %{refused} = %exits 2 mlir-assay check %s --tool
// RUN: %{refused} 'no-such-opt' 2> %t.log
// ERRORS: cannot find a program 'no-such-opt'
// RUN: %{refused} 'mlir-opt --no-such-pass' 2>> %t.log
// ERRORS-NEXT: even on an empty module, `mlir-opt --no-such-pass` failed: {{.*}}Unknown command line argument
// RUN: %{refused} 'sleep 600' --hang-timeout 200ms 2>> %t.log
// ERRORS-NEXT: `sleep 600` did not finish within 0.2 s
// RUN: %{refused} 'true' 2>> %t.log
// ERRORS-NEXT: its standard output is empty
// RUN: %{refused} 'sed s/return/goodbye/' 2>> %t.log
// ERRORS-NEXT: every function was rejected; the tool printed what cannot be read

// There is no shell.
// RUN: %{refused} 'cat > %t.made' 2>> %t.log
// RUN: not test -e %t.made
// RUN: FileCheck %s --check-prefix=ERRORS < %t.log

func.func @folded(%a: i1) -> i1 {
  %r = arith.andi %a, %a : i1
  return %r : i1
}

func.func @plain(%a: i8) -> i8 {
  return %a : i8
}
