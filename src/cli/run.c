#include "engine.h"
#include <string.h>
#include <unistd.h>

enum { MEBIBYTE_SHIFT = 20 };

static size_t mebibytes(Cli *cli, const char *option) {
  return (size_t)cli_number(cli, option, 0, SIZE_MAX >> MEBIBYTE_SHIFT) << MEBIBYTE_SHIFT;
}

static Engine chosen_engine(Cli *cli, Engine usual) {
  static const char *const engines[] = {"interpreter", "wasm", "miden", NULL};
  static const char *const for_interpreter[] = {"profile", "trace", "max-steps", "max-stack",
                                                "max-heap"};
  const char *name = cli_option(cli, "on");
  Engine engine = name ? (Engine)cli_choice(cli, "engine", name, engines) : usual;
  for (size_t i = 0; i < COUNT_OF(for_interpreter); i++)
    if (engine != ENGINE_INTERPRETER && cli_flag(cli, for_interpreter[i]))
      cli_usage_error(cli, "--%s is for the interpreter, not for %s", for_interpreter[i],
                      engines[engine]);
  return engine;
}

// `sluice run 5 < prog.bril` is how brili is called, but here the first operand is the file.
static void refuse_value_as_file(Cli *cli, const char *file) {
  bool is_value = (*file && !file[strspn(file, "-.0123456789")] && strpbrk(file, "0123456789")) ||
                  strcmp(file, "true") == 0 || strcmp(file, "false") == 0;
  if (is_value && access(file, F_OK) != 0)
    cli_usage_error(cli, "there is no file `%s`; for standard input, put `-` before the arguments",
                    file);
}

static int run_linked(Cli *cli) {
  if (chosen_engine(cli, ENGINE_WASM) != ENGINE_WASM || cli_asks_for_passes(cli))
    cli_usage_error(cli, "a .wasm file runs as it is, on wasm");
  return run_wasi_program(cli);
}

static int run(Cli *cli) {
  Engine engine = chosen_engine(cli, ENGINE_INTERPRETER);
  bool has_file = cli->operand_count > 0;
  if (has_file) refuse_value_as_file(cli, cli->operands[0]);
  const char *extension = has_file ? strrchr(cli->operands[0], '.') : NULL;
  if (extension && strcmp(extension, ".wasm") == 0) return run_linked(cli);
  sl_run_options options = {.arguments = cli->operands + has_file,
                            .argument_count = cli->operand_count - has_file,
                            .step_limit = cli_number(cli, "max-steps", 0, UINT64_MAX),
                            .stack_limit = mebibytes(cli, "max-stack"),
                            .heap_limit = mebibytes(cli, "max-heap")};
  bool optimizes = cli_asks_for_passes(cli),
       as_written = engine == ENGINE_INTERPRETER && !optimizes;
  sl_module *module = cli_read(cli, has_file ? cli->operands[0] : NULL,
                               as_written ? SL_CHECK_AT_RUN : SL_CHECK_ALL);
  if (!module) return EXIT_FAILURE;
  bool is_llvm = sl_module_format(module) == SL_FORMAT_LLVM;
  if (is_llvm && chosen_engine(cli, ENGINE_WASM) != ENGINE_WASM)
    cli_usage_error(cli, "LLVM IR runs only on wasm");
  sl_status status = optimizes ? cli_optimize(cli, module) : SL_OK;
  if (status != SL_OK) return cli_finish(cli, status);
  if (is_llvm) return run_on_wasi(cli, module);
  if (engine == ENGINE_INTERPRETER)
    return cli_interpret(cli, module, options, cli_flag(cli, "profile"));
  return run_on_engine(cli, module, engine, options.arguments, options.argument_count);
}

const Command run_command = {
    .name = "run",
    .operands = "[FILE [ARG...]]",
    .summary = "run a Bril program, or a WASI one as LLVM IR or .wasm",
    .details =
        "The ARGs go to @main; FILE may be - for standard input. A fault of the program "
        "ends in exit status 2. No pass runs unless -O or --passes asks for it. LLVM IR is "
        "compiled, linked by clang and run on Node.js; put -- before any ARG that is an option.",
    .takes = TAKES_INPUT | TAKES_PASSES | TAKES_NUMBERS,
    .options =
        (const Option[]){
            {"profile", 'p', NULL, "print the number of executed instructions to standard error"},
            {"trace", 0, NULL, "print each executed instruction and its value to standard error"},
            {"on", 0, "interpreter|wasm|miden", "where to run it (default: interpreter)"},
            {"max-steps", 0, "N", "stop a program that executes more than N instructions"},
            {"max-stack", 0, "MIB", "the limit of the call stack (default: 512)"},
            {"max-heap", 0, "MIB", "the limit of allocated memory (default: 4096)"},
            {0}},
    .run = run,
};
