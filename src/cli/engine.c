#include "engine.h"
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define STACK_BYTES ((rlim_t)2 << 30)
enum { WORD_SIZE = 32 };

typedef char Word[WORD_SIZE];

// Leaves the compiled program on standard input, in a file that has no name.
static sl_status compile_to_input(sl_module *module, Engine engine) {
  sl_compile_options options = {.target = engine == ENGINE_WASM ? SL_TARGET_WASM : SL_TARGET_MASM};
  FILE *file = tmpfile();
  sl_status status =
      file ? sl_compile(module, &options, (sl_sink){output_write_to_stream, file}) : SL_ERROR_IO;
  if (status == SL_OK && (fseek(file, 0, SEEK_SET) != 0 || dup2(fileno(file), STDIN_FILENO) < 0))
    status = SL_ERROR_IO;
  if (status == SL_ERROR_IO) terminal_error("cannot write a temporary file: %s", strerror(errno));
  if (file && fileno(file) != STDIN_FILENO) fclose(file);
  return status;
}

// V8 allows about ten thousand calls unless it is told that the stack is larger.
static void enlarge_stack(Word option) {
  struct rlimit limit = {0};
  getrlimit(RLIMIT_STACK, &limit);
  limit.rlim_cur = limit.rlim_max < STACK_BYTES ? limit.rlim_max : STACK_BYTES;
  setrlimit(RLIMIT_STACK, &limit);
  snprintf(option, WORD_SIZE, "--stack-size=%u", (unsigned)(limit.rlim_cur / 1024 / 4 * 3));
}

void become_node(Words arguments, const char *further_advice) {
  Word stack_option;
  enlarge_stack(stack_option);
  Words command = {0};
  WORDS_ADD(&command, "node", stack_option);
  words_add(&command, arguments.at, arguments.count);
  progress_hide();
  execvp(command.at[0], (char *const *)command.at);
  terminal_error("cannot run node: %s. Install Node.js 18 or later (on Debian, `apt install nodejs "
                 "npm`)%s",
                 strerror(errno), further_advice);
  free(command.at);
}

// The command line is the one that runtime/launch.mjs describes.
static void become_bril_host(const char *miden, const sl_argument *values, size_t count) {
  Word *words = calloc(count + 1, sizeof *words);
  if (!words) {
    terminal_error("%s", sl_status_text(SL_ERROR_MEMORY));
    return;
  }
  Words command = {0};
  WORDS_ADD(&command, "--input-type=module", "--eval", sl_runtime_file("launch.mjs"), "--",
            sl_runtime_file("host.mjs"), miden ? sl_runtime_file("miden.mjs") : "",
            miden ? miden : "");
  for (size_t i = 0; i < count; i++) {
    snprintf(words[i], WORD_SIZE, "%c%" PRIu64, "ibcf"[values[i].type], values[i].bits);
    WORDS_ADD(&command, words[i]);
  }
  become_node(command, miden ? ", and then run `sluice install-miden`" : "");
  free(command.at);
  free(words);
}

static void launch(Engine engine, const sl_argument *values, size_t count) {
  if (engine == ENGINE_WASM) {
    become_bril_host(NULL, values, count);
    return;
  }
  char *folder = miden_folder();
  if (folder && miden_is_installed(folder))
    become_bril_host(folder, values, count);
  else if (folder)
    terminal_error("the Miden VM is not in %s; `sluice install-miden` puts it there", folder);
  free(folder);
}

int run_on_engine(Cli *cli, sl_module *module, Engine engine, const char *const *arguments,
                  size_t argument_count) {
  sl_argument *values = calloc(argument_count + 1, sizeof *values);
  sl_status status = values ? compile_to_input(module, engine) : SL_ERROR_MEMORY;
  if (status == SL_OK) status = sl_parse_arguments(module, arguments, argument_count, values);
  int exit_status = cli_finish(cli, status);
  if (exit_status == EXIT_SUCCESS) {
    progress_hide();
    launch(engine, values, argument_count);
    exit_status = EXIT_FAILURE;
  }
  free(values);
  return exit_status;
}
