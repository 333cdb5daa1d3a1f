# The probes see MLIR's own calls only where it is linked from archives.
set_target_properties(test-schedule PROPERTIES ASSAY_FROM_ARCHIVES ${ASSAY_FAST_START})
