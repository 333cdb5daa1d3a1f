# Everything that building and testing needs, for a machine without Debian or without root:
#   micromamba create -f environment.yml && micromamba run -n mlir-assay ./run test
name: mlir-assay
channels:
  - conda-forge
dependencies:
  - mlir=22
  - llvmdev=22
  - llvm-tools=22
  - clang=22
  - clangxx=22
  - compiler-rt=22
  - lld=22
  - lit
  - libz3>=5
  - glib
  - jansson
  - mpfr
  - sqlite
  - cmocka
  - zlib
  - expat
  - cmake>=3.25
  - ninja
  - pkg-config
