// Running LLVM IR: it is compiled to WebAssembly, linked by clang, and run on Node as a WASI
// command.
#include "clang.h"
#include "engine.h"
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { PATH_SIZE = 32 };

// A file without a name, which the programs that this one starts reach by its descriptor.
typedef struct {
  FILE *stream;
  char path[PATH_SIZE];
} Nameless;

static bool open_nameless(Nameless *file) {
  if ((file->stream = tmpfile()))
    snprintf(file->path, PATH_SIZE, "/dev/fd/%d", fileno(file->stream));
  return file->stream;
}

static bool is_for_wasi(const sl_module *module) {
  sl_name target = sl_module_target(module);
  size_t length = (size_t)target.length;
  if (length && starts_with(target.text, "wasm32") &&
      memmem(target.text, length, "-wasi", strlen("-wasi")))
    return true;
  terminal_error(
      "this IR is for %s%.*s, and only IR for wasm32-wasi can be run. Make that with `clang "
      "--target=wasm32-wasi -O2 -S -emit-llvm`, or build this into a native program with "
      "`sluice cc -O2 FILE.ll`",
      length ? "" : "no particular target", target.length, target.text);
  return false;
}

// Only what the program calls is taken from a library, so each that is installed may be offered.
static bool link_program(const sl_module *module, const char *object, Captured *program) {
  bool is_cxx = false;
  for (sl_symbol symbol = 0; symbol < sl_symbol_limit(module); symbol++) {
    sl_name name = sl_symbol_name(module, symbol);
    is_cxx |= name.length > 2 && starts_with(name.text, "_Z");
  }
  const char *const argv[] = {clang_program(),
                              is_cxx ? "--driver-mode=g++" : "--driver-mode=gcc",
                              "--target=wasm32-wasi",
                              "-Xlinker",
                              object,
                              "-Wl,--stack-first,-z,stack-size=8388608",
                              "-lc-printscan-long-double",
                              "-lwasi-emulated-process-clocks",
                              "-lwasi-emulated-signal",
                              "-lwasi-emulated-mman",
                              "-o",
                              "-",
                              NULL};
  int outcome = process_run(&(Process){.argv = argv, .output = program});
  if (outcome == PROCESS_FAILED)
    clang_report_missing();
  else if (outcome)
    terminal_error(
        "the program could not be linked. That takes a `main`, and on Debian `apt install "
        "lld-19 wasi-libc libclang-rt-19-dev-wasm32%s`",
        is_cxx ? " libc++-19-dev-wasm32 libc++abi-19-dev-wasm32" : "");
  return !outcome;
}

// The command line is the one that runtime/wasi.mjs describes. With V8's fast calls, Node's WASI
// aborts if garbage is collected during one, as happens to a program whose memory grows.
static void become_wasi_host(const Cli *cli, const char *program) {
  Words command = {0};
  WORDS_ADD(&command, "--no-warnings", "--no-turbo-fast-api-calls", "--input-type=module", "--eval",
            sl_runtime_file("wasi.mjs"), "--", program,
            cli->operand_count ? cli->operands[0] : "-");
  if (cli->operand_count) words_add(&command, cli->operands + 1, cli->operand_count - 1);
  become_node(command, "");
  free(command.at);
}

int run_wasi_program(const Cli *cli) {
  if (access(cli->operands[0], R_OK) == 0)
    become_wasi_host(cli, cli->operands[0]);
  else
    terminal_error("cannot read %s: %s", cli->operands[0], strerror(errno));
  return EXIT_FAILURE;
}

static int cannot_write(void) {
  terminal_error("cannot write a temporary file: %s", strerror(errno));
  return EXIT_FAILURE;
}

static int link_and_run(Cli *cli, sl_module *module, const Nameless *object,
                        const Nameless *program) {
  sl_status status = sl_compile(module, &(sl_compile_options){.target = SL_TARGET_WASM},
                                (sl_sink){output_write_to_stream, object->stream});
  if (status == SL_ERROR_IO || fflush(object->stream) != 0) return cannot_write();
  if (cli_finish(cli, status) != EXIT_SUCCESS) return EXIT_FAILURE;
  Captured linked;
  bool is_linked = link_program(module, object->path, &linked);
  bool is_saved = is_linked && output_write_to_stream(program->stream, linked.bytes, linked.size) &&
                  fseek(program->stream, 0, SEEK_SET) == 0;
  free(linked.bytes);
  if (is_saved) become_wasi_host(cli, program->path);
  return is_linked && !is_saved ? cannot_write() : EXIT_FAILURE;
}

int run_on_wasi(Cli *cli, sl_module *module) {
  if (!is_for_wasi(module)) return EXIT_FAILURE;
  Nameless object = {0}, program = {0};
  int exit_status = open_nameless(&object) && open_nameless(&program)
                        ? link_and_run(cli, module, &object, &program)
                        : cannot_write();
  if (object.stream) fclose(object.stream);
  if (program.stream) fclose(program.stream);
  return exit_status;
}
