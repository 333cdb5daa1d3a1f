# `cmake --install`, and the Debian package that CPack makes of the same files.
include(CMakePackageConfigHelpers)

set(programs mlir-assay mlir-assay-fuzzer)
if(ASSAY_FAST_START)
  list(APPEND programs mlir-assay-shared)
endif()
# CMake would pad the build tree's run path with empty entries, which stand for the current folder.
set_target_properties(${programs} PROPERTIES INSTALL_RPATH ${LLVM_LIBRARY_DIR}
  INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS ${programs} assay)

install(FILES include/mlir-assay.h TYPE INCLUDE)
install(DIRECTORY core patterns semantics corpus verify results fuzz
  DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/mlir-assay FILES_MATCHING PATTERN *.h PATTERN seeds EXCLUDE
  PATTERN faults EXCLUDE)
install(DIRECTORY examples corpus/faults DESTINATION ${CMAKE_INSTALL_DATADIR}/mlir-assay)
install(DIRECTORY corpus/seeds DESTINATION ${CMAKE_INSTALL_DATADIR}/mlir-assay OPTIONAL)
install(DIRECTORY docs/ TYPE DOC)
install(FILES README.md CHANGELOG.md TYPE DOC OPTIONAL)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(FILES cmake/completion.bash RENAME mlir-assay
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

# The manual page is made from the program's own help, so the two cannot disagree.
install(CODE "
  set(PROGRAM [[$<TARGET_FILE:mlir-assay>]])
  set(OUTPUT [[${PROJECT_BINARY_DIR}/mlir-assay.1]])
  set(TEMPLATE [[${PROJECT_SOURCE_DIR}/cmake/mlir-assay.1.in]])
  include([[${PROJECT_SOURCE_DIR}/cmake/Manual.cmake]])")
install(FILES ${PROJECT_BINARY_DIR}/mlir-assay.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/mlir-assay)
configure_package_config_file(cmake/mlir-assay-config.cmake.in mlir-assay-config.cmake
  INSTALL_DESTINATION ${package}
  PATH_VARS CMAKE_INSTALL_BINDIR CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR)
write_basic_package_version_file(mlir-assay-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/StandardLibrary.cmake ${PROJECT_BINARY_DIR}/mlir-assay-config.cmake
  ${PROJECT_BINARY_DIR}/mlir-assay-config-version.cmake DESTINATION ${package})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The mlir-assay project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Tells whether MLIR rewrite patterns are right")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Runs real patterns on given or generated IR, and checks with an interpreter\nand Z3 that each step keeps its meaning and its handles.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Debian's libstdc++ comes first, as the one beside a newer GCC belongs to no package.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}
  ${LLVM_LIBRARY_DIR})
set(CPACK_DEBIAN_PACKAGE_DEPENDS mlir-${LLVM_VERSION_MAJOR}-tools)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libmlir-${LLVM_VERSION_MAJOR}-dev)
include(CPack)
