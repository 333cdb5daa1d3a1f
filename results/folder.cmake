# The schema and the parts of the report are built into the program, each as a C string.
foreach(name schema.sql report/page.html report/page.css report/parts.js report/detail.js
    report/plot.js report/page.js)
  set(path ${PROJECT_SOURCE_DIR}/results/${name})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  file(CONFIGURE OUTPUT generated/results/${name}.inc CONTENT "\"${bytes}\"\n")
endforeach()
