transform.sequence failures(propagate) {
^bb0(%modules: !transform.op<"builtin.module">):
  %count = transform.num_associations %modules : (!transform.op<"builtin.module">) -> !transform.param<i64>
  transform.debug.emit_param_as_remark %count, "modules:" : !transform.param<i64>
}
