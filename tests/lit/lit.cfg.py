import os
import shutil

import lit.formats
import lit.util

# lit puts paths into commands unquoted. Keep the plain link that ./run makes to a path with spaces.
lit.util.abs_path_preserve_drive = os.path.abspath

config.name = "mlir-assay"
config.test_format = lit.formats.ShTest(execute_external=False)
config.suffixes = [".mlir", ".test", ".pdll"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.join(config.assay_source, "tests", "lit")
config.test_exec_root = os.path.join(config.assay_build, "tests", "lit")
helpers = os.path.join(config.llvm_tools, "..", "libexec", "llvm")  # conda keeps FileCheck there
config.environment["PATH"] = os.pathsep.join(
    [os.path.join(config.assay_build, "bin"), config.llvm_tools, helpers, os.environ["PATH"]]
)
for name in ("HOME", "ASAN_OPTIONS", "LSAN_OPTIONS", "UBSAN_OPTIONS"):
    if name in os.environ:
        config.environment[name] = os.environ[name]
if shutil.which("chromium"):
    config.available_features.add("chromium")

# `%exits N COMMAND...` passes only if the command ends with exactly that status.
config.substitutions.append(("%exits", 'bash "%s/tests/support/exits"' % config.assay_source))
config.substitutions.append(("%source", config.assay_source))
config.substitutions.append(("%build", config.assay_build))
