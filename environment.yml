# Everything that building and testing needs, for a machine without Debian or without root:
#   micromamba create -f environment.yml && micromamba run -n mlir-assay ./run test
name: mlir-assay
channels:
  - conda-forge
dependencies:
  - mlir=22
  - llvmdev=22
  - llvm-tools=22
  - compiler-rt=22 # for libFuzzer
  - gcc=16
  - gxx=16
  - cmake>=4.4
  - ninja
  - pkg-config
  - lit
  - libz3>=5.1
  - glib>=2.90
  - jansson>=2.15
  - mpfr
  - sqlite
  - cmocka>=2
  - zlib
  - expat
