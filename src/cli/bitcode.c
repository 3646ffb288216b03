// LLVM bitcode becomes text by way of an installed llvm-dis.
#include "cli.h"
#include "process.h"
#include <stdio.h>
#include <string.h>

enum { OLDEST_LLVM = 14, NEWEST_LLVM = 30 };

typedef struct {
  const char *bitcode;
  size_t size;
  sl_sink text;
  char *problem; // what the latest llvm-dis to run said; empty while none has run
  size_t room;
} Disassembly;

static bool try_program(Disassembly *job, const char *program) {
  Captured output = {0}, errors = {0};
  int status = process_run(&(Process){.argv = (const char *const[]){program, "-o", "-", "-", NULL},
                                      .input = job->bitcode,
                                      .input_size = job->size,
                                      .output = &output,
                                      .errors = &errors});
  bool done =
      status == 0 && output.size && job->text.write(job->text.user, output.bytes, output.size);
  if (status == 0 && !output.size)
    snprintf(job->problem, job->room, "%s finds no module in this bitcode; is it cut short?",
             program);
  if (status > 0) {
    const char *said = errors.bytes ? errors.bytes : "", *reason = strstr(said, "error: ");
    if (reason) said = reason + strlen("error: ");
    snprintf(
        job->problem, job->room,
        "%s cannot read this bitcode: %.*s. Either it is damaged, or llvm-dis is not as new as "
        "the compiler: install a later llvm package, or rustup's llvm-tools, and name its "
        "llvm-dis in SLUICE_LLVM_DIS",
        program, (int)strcspn(said, "\n"), said);
  }
  free(output.bytes);
  free(errors.bytes);
  return done;
}

// The plain name may be an old version, and Debian gives the others their numbers.
static bool try_installed(Disassembly *job) {
  if (try_program(job, "llvm-dis")) return true;
  for (int version = NEWEST_LLVM; version >= OLDEST_LLVM; version--) {
    char program[32], first = job->problem[0];
    snprintf(program, sizeof program, "llvm-dis-%d", version);
    job->problem[0] = '\0';
    if (try_program(job, program)) return true;
    if (job->problem[0]) return false; // an older one would do no better
    job->problem[0] = first;
  }
  return false;
}

const char *cli_disassemble(void *user, const char *bitcode, size_t size, sl_sink text) {
  Cli *cli = user;
  Disassembly job = {bitcode, size, text, cli->bitcode_problem, sizeof cli->bitcode_problem};
  const char *chosen = getenv("SLUICE_LLVM_DIS");
  job.problem[0] = '\0';
  if (chosen && *chosen ? try_program(&job, chosen) : try_installed(&job)) return NULL;
  if (job.problem[0]) return job.problem;
  return chosen && *chosen
             ? "this is LLVM bitcode, and the program that SLUICE_LLVM_DIS names cannot be started"
             : "this is LLVM bitcode, and there is no llvm-dis to turn it into text; install the "
               "package llvm, as in `apt install llvm`";
}
