#include "cli.h"
#include <string.h>
#include <unistd.h>

static const char *const targets[] = {"wasm", "wat", "masm", "llvm", NULL};
static const char *const forms[] = {"auto", "tree", "linear", NULL};

static const char *target_of_output(const Cli *cli) {
  static const char *const extensions[] = {".wasm", ".wat", ".masm", ".ll"};
  for (size_t i = 0; targets[i]; i++)
    if (cli_output_is(cli, extensions[i])) return targets[i];
  return cli_output_is(cli, ".o") ? "wasm" : NULL;
}

static int write_host(Cli *cli) {
  if (cli->operand_count) cli_usage_error(cli, "--host takes no FILE");
  const char *text = sl_runtime_file("host.mjs");
  sl_sink sink = cli_output(cli);
  return cli_finish(cli, sink.write(sink.user, text, strlen(text)) ? SL_OK : SL_ERROR_IO);
}

static int compile(Cli *cli) {
  if (cli_flag(cli, "host")) return write_host(cli);
  const char *target = cli_option(cli, "target"), *form = cli_option(cli, "form");
  sl_compile_options options = {
      (sl_target)cli_choice(cli, "target", target ? target : target_of_output(cli), targets),
      form ? (sl_masm_form)cli_choice(cli, "form", form, forms) : SL_MASM_AUTO,
      cli->passes.treeify_budget};
  if (form && options.target != SL_TARGET_MASM) cli_usage_error(cli, "--form is for --target masm");
  if (options.target == SL_TARGET_WASM && !cli->output.path && isatty(STDOUT_FILENO))
    cli_usage_error(cli, "a module is binary: name a file with -o, or choose --target wat");
  bool optimizes = cli_asks_for_passes(cli);
  // A command gets the whole program at once.
  cli->read.streaming = !cli->passes.passes || !strstr(cli->passes.passes, "exec:");
  cli->read.streamed_to = SL_FORMAT_COMPILED;
  sl_module *module = cli_read(cli, cli_file(cli, 0), SL_CHECK_ALL);
  if (!module) return EXIT_FAILURE;
  sl_status status = optimizes ? cli_optimize(cli, module) : SL_OK;
  if (status != SL_OK) return cli_finish(cli, status);
  progress_show("compiling");
  return cli_finish(cli, sl_compile(module, &options, cli_output(cli)));
}

const Command compile_command = {
    .name = "compile",
    .operands = "[FILE]",
    .summary = "compile to WebAssembly; Bril also to Miden Assembly or LLVM IR",
    .details =
        "LLVM IR for wasm32 becomes an object file for wasm-ld, and Bril a module that runs as it "
        "is. "
        "No pass runs unless -O or --passes asks for it. `sluice run --on` compiles and runs "
        "in one step.",
    .takes = TAKES_INPUT | TAKES_OUTPUT | TAKES_PASSES,
    .options =
        (const Option[]){
            {"target", 0, "wasm|wat|masm|llvm", "what to write (default: by OUT's extension)"},
            {"form", 0, "auto|tree|linear", "Miden control flow (default: a tree where it fits)"},
            {"host", 0, NULL, "write the JavaScript module that runs WebAssembly output"},
            {0}},
    .run = compile,
};
