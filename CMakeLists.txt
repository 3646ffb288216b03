cmake_minimum_required(VERSION 3.20)
project(sluice VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "A compiler middle end for Bril and LLVM IR")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_C_FLAGS_DEBUG "-O1 -g")

option(SLUICE_TESTS "Build the tests" OFF)
option(SLUICE_WERROR "Treat warnings as errors" OFF)
set(SLUICE_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined")

add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
                    -ffp-contract=off $<$<C_COMPILER_ID:GNU>:-Wno-clobbered>)
add_compile_definitions(_GNU_SOURCE SLUICE_VERSION="${PROJECT_VERSION}")
if(SLUICE_WERROR)
  add_compile_options(-Werror)
endif()
if(SLUICE_SANITIZE)
  add_compile_options(-fsanitize=${SLUICE_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${SLUICE_SANITIZE})
endif()

find_package(Threads REQUIRED)
find_library(YAJL_LIBRARY yajl REQUIRED)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
list(FILTER library_sources EXCLUDE REGEX "/src/cli/")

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

add_library(sluice_internal STATIC ${library_sources} embedded.c)
target_include_directories(sluice_internal PUBLIC include src)
target_link_libraries(sluice_internal PUBLIC Threads::Threads ${YAJL_LIBRARY} m)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
add_executable(sluice ${cli_sources})
target_link_libraries(sluice PRIVATE sluice_internal)

if(SLUICE_TESTS)
  enable_testing()
  include(cmake/tests.cmake)
endif()
