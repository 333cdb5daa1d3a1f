transform.sequence failures(propagate) {
^bb0(%functions: !transform.op<"func.func">):
  transform.debug.emit_remark_at %functions, "matched" : !transform.op<"func.func">
  transform.apply_patterns to %functions {
    transform.apply_patterns.assay "canonicalization.arith"
    transform.apply_patterns.assay "cse"
  } : !transform.op<"func.func">
}
