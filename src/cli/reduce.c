#include "cli.h"
#include "process.h"
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { LONGEST_TIMEOUT = 1000000, MOST_BYTES = 64 << 20 };

typedef struct {
  char *script; // the user's command, with the path as its last argument
  char *path;   // of the candidate
  double seconds;
  uint64_t runs;
} Judge;

static bool save(const char *path, const char *text, size_t size) {
  FILE *file = fopen(path, "w");
  bool is_written = file && fwrite(text, 1, size, file) == size;
  return file && fclose(file) == 0 && is_written;
}

// Only the first run, on the program as it was given, may have its say.
static sl_interest judge_candidate(void *user, const char *text, size_t size) {
  enum { LEAST_SECONDS = 2, TIMES_THE_FIRST = 4 };
  Judge *judge = user;
  Captured output = {0}, errors = {0};
  time_t start = time(NULL);
  int outcome = PROCESS_FAILED;
  if (save(judge->path, text, size))
    outcome = process_run(&(Process){
        (const char *[]){"/bin/sh", "-c", judge->script, "sh", judge->path, NULL}, .input = "",
        .output = &output, .errors = &errors, .seconds = judge->seconds, .most_bytes = MOST_BYTES});
  if (outcome == PROCESS_FAILED && errno != EINTR)
    terminal_error("cannot run the test on %s: %s", judge->path, strerror(errno));
  if (!judge->runs && outcome && errors.size) fwrite(errors.bytes, 1, errors.size, stderr);
  if (!judge->seconds)
    judge->seconds = LEAST_SECONDS + TIMES_THE_FIRST * difftime(time(NULL), start);
  free(output.bytes);
  free(errors.bytes);
  progress_count("reducing", ++judge->runs, 0);
  return outcome == PROCESS_FAILED ? SL_GIVE_UP : outcome ? SL_DULL : SL_INTERESTING;
}

static sl_status reduce_in_temporary_file(Cli *cli, sl_module *module, sl_reduction *reduction) {
  sl_format format = cli_output_format(cli) ? cli_output_format(cli) : sl_module_format(module);
  const char *extension = format == SL_FORMAT_JSON ? ".json" : ".bril";
  const char *folder = getenv("TMPDIR");
  if (!folder || !*folder) folder = "/tmp";
  Judge judge = {.seconds = (double)cli_number(cli, "timeout", 0, LONGEST_TIMEOUT)};
  sl_reduce_options options = {judge_candidate, &judge, format,
                               (uint32_t)cli_number(cli, "max-runs", 0, UINT32_MAX)};
  if (asprintf(&judge.script, "%s \"$1\"", cli_option(cli, "test")) < 0) return SL_ERROR_MEMORY;
  sl_status status = SL_ERROR_MEMORY;
  if (asprintf(&judge.path, "%s/sluice-XXXXXX%s", folder, extension) >= 0) {
    process_defer_interruptions();
    int file = mkstemps(judge.path, (int)strlen(extension));
    if (file < 0) terminal_error("cannot make a file in %s: %s", folder, strerror(errno));
    status = file < 0 ? SL_ERROR_IO : sl_reduce(module, &options, cli_output(cli), reduction);
    if (file >= 0) {
      close(file);
      unlink(judge.path);
    }
    process_allow_interruptions();
    free(judge.path);
  }
  free(judge.script);
  return status;
}

static int reduce(Cli *cli) {
  if (!cli_option(cli, "test"))
    cli_usage_error(cli, "name the test, as in `--test ./still-crashes.sh`");
  sl_module *module = cli_read(cli, cli_file(cli, 0), SL_CHECK_ALL);
  if (!module) return EXIT_FAILURE;
  sl_reduction reduction;
  int exit_status = cli_finish(cli, reduce_in_temporary_file(cli, module, &reduction));
  if (exit_status == EXIT_SUCCESS)
    fprintf(stderr, "Reduced from %u instructions to %u, in %u runs of the test.%s\n",
            reduction.instructions_before, reduction.instructions_after, reduction.runs,
            reduction.ran_out ? " That is the limit: --max-runs raises it." : "");
  return exit_status;
}

const Command reduce_command = {
    .name = "reduce",
    .operands = "[FILE]",
    .summary = "shrink a Bril program while a test still holds",
    .details = "The test runs in a shell, with a candidate's path as its last argument, and exits "
               "with 0 if that is still interesting. Every candidate is well formed.",
    .takes = TAKES_INPUT | TAKES_OUTPUT | TAKES_TO,
    .options =
        (const Option[]){
            {"test", 0, "COMMAND", "the test"},
            {"timeout", 0, "SECONDS", "when a run counts as a no (default: by the first run)"},
            {"max-runs", 0, "N", "the most runs of the test (default: 480, more for long files)"},
            {0}},
    .run = reduce,
};
