# Makes rule_table.c from the algebraic rules, with a program that is built and run on the way.

set(SLUICE_RULE_COMPILER "" CACHE FILEPATH
    "When cross-compiling: the compile_rules of a build for this machine")

set(rule_folder ${PROJECT_SOURCE_DIR}/src/pass/value/rules)
file(GLOB rule_files CONFIGURE_DEPENDS ${rule_folder}/*.rules)
list(PREPEND rule_files ${rule_folder}/words.rules) # the others use its definitions
list(REMOVE_DUPLICATES rule_files)

file(GLOB rule_compiler_sources CONFIGURE_DEPENDS tools/rules/*.c)
add_executable(compile_rules EXCLUDE_FROM_ALL ${rule_compiler_sources} src/ir/opcode.c)
target_include_directories(compile_rules PRIVATE include src)
if(SLUICE_FUZZ)
  set_target_properties(compile_rules PROPERTIES COMPILE_OPTIONS "" LINK_OPTIONS "")
endif()

if(SLUICE_RULE_COMPILER)
  set(rule_compiler ${SLUICE_RULE_COMPILER})
elseif(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  message(FATAL_ERROR "To cross-compile, build the target compile_rules for this machine first, "
                      "and name the program in -DSLUICE_RULE_COMPILER")
else()
  set(rule_compiler compile_rules)
endif()
add_custom_command(
  OUTPUT rule_table.c
  COMMAND ${rule_compiler} rule_table.c ${rule_files}
  DEPENDS ${rule_compiler} ${rule_files}
  VERBATIM)
