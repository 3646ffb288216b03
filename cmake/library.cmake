# The library is compiled once, and comes in three forms:
#   sluice::static, sluice::shared   export only the sl_ functions
#   sluice_internal                  has every symbol, for the unit tests

find_package(Threads REQUIRED)
set(dependencies Threads::Threads m)

macro(need_library prefix name header package)
  find_path(${prefix}_INCLUDE_DIR ${header})
  find_library(${prefix}_LIBRARY ${name})
  if(NOT ${prefix}_INCLUDE_DIR OR NOT ${prefix}_LIBRARY)
    message(FATAL_ERROR "Sluice needs lib${name} (Debian: ${package}), or -DSLUICE_GRAPH_ONLY=ON")
  endif()
  include_directories(SYSTEM ${${prefix}_INCLUDE_DIR})
  list(APPEND dependencies $<BUILD_INTERFACE:${${prefix}_LIBRARY}> $<INSTALL_INTERFACE:${name}>)
endmacro()

if(SLUICE_GRAPH_ONLY)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/support/*.c src/graph/*.c src/api/graph*.c
       src/api/structure.c)
else()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
  list(FILTER sources EXCLUDE REGEX "/src/cli/[^/]*$")

  need_library(YAJL yajl yajl/yajl_parse.h libyajl-dev)
  need_library(DEFLATE deflate libdeflate.h libdeflate-dev)
  need_library(IBERTY iberty libiberty/demangle.h libiberty-dev) # demangles C++ and Rust
  need_library(RESOLV resolv resolv.h libc6-dev) # the part of the C library that has Base64

  file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} web/* runtime/*)
  list(FILTER embedded EXCLUDE REGEX
       "/(node_modules|tests?)/|/\\.|config\\.[a-z]+$|/package[^/]*$|\\.(md|d\\.ts|test\\.[a-z]+)$")
  list(TRANSFORM embedded PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE embedded_paths)
  add_custom_command(
    OUTPUT embedded.c
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DFILES=${embedded}" -DOUTPUT=embedded.c
            -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS cmake/embed.cmake ${embedded_paths}
    VERBATIM)
  include(cmake/rules.cmake)
  list(APPEND sources embedded.c rule_table.c)
endif()

# A section for each function lets a static link leave out what a program does not call.
set(code_options -fPIC -fno-semantic-interposition -ffunction-sections -fdata-sections)
add_library(sluice_objects OBJECT ${sources})
target_include_directories(sluice_objects PRIVATE include src)
target_compile_options(sluice_objects PRIVATE ${code_options})

# Only within one object can the internal symbols be made local. Linking the objects into one is
# also where optimisation across files happens: once, and with plain machine code as its result.
set(code $<TARGET_OBJECTS:sluice_objects>)
set(merge_options "")
if(SLUICE_LTO AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
  target_compile_options(sluice_objects PRIVATE -flto)
  set(merge_options -flto=auto -flinker-output=nolto-rel ${code_options})
endif()
separate_arguments(user_options NATIVE_COMMAND "${CMAKE_C_FLAGS}")
list(FILTER user_options EXCLUDE REGEX "^-fsanitize") # Clang would add the run-time library
add_custom_command(
  OUTPUT merged.o libsluice.o
  COMMAND ${CMAKE_C_COMPILER} ${user_options} ${merge_options} -r -nostdlib -o merged.o ${code}
  COMMAND ${CMAKE_OBJCOPY} --localize-hidden merged.o libsluice.o
  DEPENDS sluice_objects ${code}
  COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(sluice_merged DEPENDS merged.o libsluice.o)

if(merge_options)
  add_library(sluice_internal STATIC EXCLUDE_FROM_ALL merged.o)
  add_dependencies(sluice_internal sluice_merged)
else()
  add_library(sluice_internal STATIC EXCLUDE_FROM_ALL ${code})
endif()
set_target_properties(sluice_internal PROPERTIES LINKER_LANGUAGE C)
target_include_directories(sluice_internal PUBLIC include src)
target_link_libraries(sluice_internal PUBLIC ${dependencies})

foreach(kind static shared)
  string(TOUPPER ${kind} type)
  add_library(sluice_${kind} ${type} libsluice.o)
  add_library(sluice::${kind} ALIAS sluice_${kind})
  add_dependencies(sluice_${kind} sluice_merged)
  set_target_properties(sluice_${kind} PROPERTIES OUTPUT_NAME sluice EXPORT_NAME ${kind}
                                                  LINKER_LANGUAGE C)
  target_include_directories(sluice_${kind} INTERFACE
                             $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(sluice_${kind} PRIVATE ${dependencies})
endforeach()
# Before 1.0, a minor version may change the interface.
set_target_properties(sluice_shared PROPERTIES VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_link_options(sluice_shared PRIVATE -Wl,--gc-sections -Wl,--exclude-libs,ALL)

add_library(sluice_default INTERFACE)
add_library(sluice::sluice ALIAS sluice_default)
set_target_properties(sluice_default PROPERTIES EXPORT_NAME sluice)
target_link_libraries(sluice_default INTERFACE sluice_static)
