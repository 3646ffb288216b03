# Tests are found by their place: tests/unit/*.c, tests/filecheck/*/*, tests/cli/*.sh.

get_filename_component(shared ${PROJECT_SOURCE_DIR}/../shared ABSOLUTE)
set(test_environment SLUICE=${PROJECT_BINARY_DIR}/sluice SLUICE_BUILD=${PROJECT_BINARY_DIR}
                     SLUICE_SANITIZE=${SLUICE_SANITIZE})
if(DEFINED ENV{SLUICE_SHARED})
  list(APPEND test_environment SLUICE_SHARED=$ENV{SLUICE_SHARED})
elseif(EXISTS ${shared}/bril/suite)
  list(APPEND test_environment SLUICE_SHARED=${shared})
endif()

function(sluice_test name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${test_environment}" SKIP_RETURN_CODE 77
                                          TIMEOUT 1200)
endfunction()

file(GLOB test_support CONFIGURE_DEPENDS tests/support/*.c)
add_library(test_support STATIC ${test_support})
target_include_directories(test_support PUBLIC tests)
target_link_libraries(test_support PUBLIC sluice_internal cmocka)

file(GLOB unit_tests CONFIGURE_DEPENDS tests/unit/*.c)
foreach(source IN LISTS unit_tests)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  sluice_test(unit/${name} ${name})
endforeach()

# Programs that tests and benchmarks call, such as generators, and the examples.
file(GLOB test_tools CONFIGURE_DEPENDS tests/tools/*.c bench/*.c examples/*.c)
foreach(source IN LISTS test_tools)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
endforeach()

# Only so that every build checks that these compile.
add_library(fuzz_reader OBJECT tests/fuzz/reader.c tests/fuzz/mutator.c)
target_link_libraries(fuzz_reader PRIVATE test_support)

file(GLOB checked_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/tests
     tests/filecheck/*/*.bril tests/filecheck/*/*.ll)
foreach(file IN LISTS checked_files)
  sluice_test(${file} bash tests/filecheck/run.sh tests/${file})
endforeach()

file(GLOB scripts CONFIGURE_DEPENDS tests/cli/*.sh)
list(FILTER scripts EXCLUDE REGEX "/lib\\.sh$")
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  sluice_test(cli/${name} bash ${script})
endforeach()
