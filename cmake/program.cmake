# The program, which sees only the public interface.

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
add_executable(sluice ${cli_sources})
add_executable(sluice::program ALIAS sluice)
set_target_properties(sluice PROPERTIES EXPORT_NAME program)
if(NOT PROJECT_IS_TOP_LEVEL)
  set_target_properties(sluice sluice_shared PROPERTIES EXCLUDE_FROM_ALL $<NOT:$<BOOL:${SLUICE_INSTALL}>>)
endif()

target_link_libraries(sluice PRIVATE sluice::static)

# Each shared library that need not be loaded shortens every run.
find_library(YAJL_STATIC_LIBRARY yajl_s)
find_library(DEFLATE_STATIC_LIBRARY libdeflate.a)
find_library(RESOLV_STATIC_LIBRARY libresolv.a)
foreach(archive YAJL_STATIC_LIBRARY DEFLATE_STATIC_LIBRARY RESOLV_STATIC_LIBRARY)
  if(${archive})
    target_link_libraries(sluice PRIVATE ${${archive}})
  endif()
endforeach()
target_link_options(sluice PRIVATE -Wl,--gc-sections -Wl,--as-needed)
