# One libFuzzer program for each input format, all from one source.

foreach(format bril json llvm)
  string(TOUPPER ${format} constant)
  add_executable(fuzz_${format} tests/fuzz/reader.c tests/fuzz/mutator.c tests/support/captured.c
                 src/testing/random.c)
  target_include_directories(fuzz_${format} PRIVATE tests)
  target_compile_definitions(fuzz_${format} PRIVATE FUZZED_FORMAT=SL_FORMAT_${constant})
  target_link_libraries(fuzz_${format} PRIVATE sluice_internal -fsanitize=fuzzer)
endforeach()
add_custom_target(fuzzers DEPENDS fuzz_bril fuzz_json fuzz_llvm)
