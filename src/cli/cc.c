// The commands `cc` and `c++`, which stand in for clang's driver.
#include "cc.h"
#include <errno.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NOT_TAKEN = -100, FOLDER_DEPTH = 8 }; // an outcome besides those of process_run

typedef struct {
  Cli *cli;
  Words start, arguments; // of clang's command line
  char folder[PATH_MAX - NAME_MAX];
  Words lines;    // all that the driver said besides its jobs
  Captured input; // standard input, once a job has asked for it
} Driver;

static volatile sig_atomic_t interruption;

static void note_interruption(int signal_number) { interruption = signal_number; }

// The running child gets the terminal's signal too. The folder is removed once it has ended.
static bool make_folder(Driver *driver) {
  static const int signals[] = {SIGHUP, SIGINT, SIGTERM};
  for (size_t i = 0; i < COUNT_OF(signals); i++)
    if (signal(signals[i], note_interruption) == SIG_IGN) signal(signals[i], SIG_IGN);
  const char *base = getenv("TMPDIR");
  snprintf(driver->folder, sizeof driver->folder, "%s/sluice-XXXXXX",
           base && *base ? base : "/tmp");
  return mkdtemp(driver->folder);
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *walk) {
  (void)facts, (void)kind, (void)walk;
  return remove(path);
}

// Runs the driver with more options in front, and these variables (a list of NAME=VALUE) set.
static int run_driver(const Driver *driver, Words settings, Words options, Captured *output,
                      Captured *errors) {
  Words command = {0};
  words_add(&command, driver->start.at, driver->start.count);
  // It cannot see the terminal through a pipe. Any option of the user's comes later, and wins.
  if (terminal_has_colour(STDERR_FILENO)) WORDS_ADD(&command, "-fcolor-diagnostics");
  words_add(&command, options.at, options.count);
  words_add(&command, driver->arguments.at, driver->arguments.count);
  int outcome = process_run(
      &(Process){.argv = command.at, .settings = settings.at, .output = output, .errors = errors});
  free(command.at);
  return outcome;
}

static bool read_all(FILE *file, Captured *text) {
  FILE *copy = file ? open_memstream(&text->bytes, &text->size) : NULL;
  char buffer[BUFSIZ];
  for (size_t size; copy && (size = fread(buffer, 1, sizeof buffer, file));)
    fwrite(buffer, 1, size, copy);
  return copy && fclose(copy) == 0 && !ferror(file);
}

static int finish_logged_job(Driver *driver, const char *log_path, const Captured *messages) {
  Captured log = {0};
  FILE *file = fopen(log_path, "re");
  Jobs jobs = read_all(file, &log) ? clang_parse_jobs(log.bytes, NULL, NULL) : (Jobs){0};
  if (file) fclose(file);
  int outcome = NOT_TAKEN;
  if (jobs.count == 1) {
    Words *job = &jobs.at[0];
    words_remove(job, "-emit-llvm", 0);
    words_remove(job, "-disable-llvm-passes", 0);
    Route route = route_job(*job);
    if (route.kind != ROUTE_CLANG)
      outcome = job_finish(driver->cli, *job, route, NULL, words_value(*job, "-o"), messages);
  }
  jobs_free(&jobs);
  free(log.bytes);
  return outcome;
}

// Starting clang takes longer than optimising most files, so the usual case does without -###. The
// driver itself runs the front end, which leaves IR in the object file's place, and logs the job.
static int compile_one(Driver *driver, unsigned level) {
  char setting[PATH_MAX];
  snprintf(setting, sizeof setting, "CC_PRINT_OPTIONS_FILE=%s/log", driver->folder);
  Words settings = {(const char *[]){"CC_PRINT_OPTIONS=1", setting, NULL}, 2};
  Words options = {(const char *[]){"-Xclang", "-emit-llvm", "-Xclang", "-disable-llvm-passes"},
                   level ? 4 : 2};
  Captured messages;
  int outcome = run_driver(driver, settings, options, NULL, &messages);
  if (outcome > 0)
    fwrite(messages.bytes, 1, messages.size, stderr);
  else
    outcome = outcome ? NOT_TAKEN : finish_logged_job(driver, strchr(setting, '=') + 1, &messages);
  free(messages.bytes);
  return outcome < 0 && outcome != NOT_TAKEN ? EXIT_FAILURE : outcome;
}

static void keep_line(void *driver, const char *line) {
  WORDS_ADD(&((Driver *)driver)->lines, line);
}

// With -v the driver also says what it is, and what it has found.
static void print_driver_lines(const Driver *driver, bool is_verbose) {
  for (size_t i = 0; i < driver->lines.count; i++) {
    const char *line = driver->lines.at[i];
    if (is_verbose || strstr(line, "warning: ") || strstr(line, "note: "))
      fprintf(stderr, "%s\n", line);
  }
}

static bool driver_said(const Driver *driver, const char *text) {
  for (size_t i = 0; i < driver->lines.count; i++)
    if (strstr(driver->lines.at[i], text)) return true;
  return false;
}

static void print_job(Words job) {
  for (size_t i = 0; i < job.count; i++)
    fprintf(stderr, !i || strpbrk(job.at[i], " \"\\$") ? " \"%s\"" : " %s", job.at[i]);
  fputc('\n', stderr);
}

// In the driver's words. Clang's own jobs have already said what was wrong.
static int report_failure(Words job, int outcome) {
  const char *output = words_value(job, "-o"), *program = basename(job.at[0]);
  const char *tool = job_is_clang_itself(job)                               ? "clang frontend"
                     : strcmp(program, "as") == 0 || strstr(program, "-as") ? "assembler"
                                                                            : "linker";
  if (outcome == PROCESS_FAILED)
    fprintf(stderr, "clang: error: unable to execute command: %s: %s\n", program, strerror(errno));
  if (outcome > PROCESS_SIGNALLED && !interruption)
    fprintf(stderr, "clang: error: %s command failed due to signal (use -v to see invocation)\n",
            tool);
  else if (outcome > 0 && !job_is_clang_itself(job) && !interruption)
    fprintf(stderr,
            "clang: error: %s command failed with exit code %d (use -v to see invocation)\n", tool,
            outcome);
  struct stat file;
  if (output && stat(output, &file) == 0 && S_ISREG(file.st_mode)) unlink(output);
  return outcome > 0 && outcome < PROCESS_SIGNALLED ? outcome : EXIT_FAILURE;
}

static int run_job(Driver *driver, Words job) {
  Route route = route_job(job);
  if (route.kind == ROUTE_CLANG) {
    job_note_route(job, route);
    return job_run_as_planned(job, NULL);
  }
  // A job may have to run twice, and standard input can be read only once.
  bool reads_input = strcmp(job.at[job.count - 1], "-") == 0;
  if (reads_input && !driver->input.bytes && !read_all(stdin, &driver->input))
    return PROCESS_FAILED;
  char ir_path[PATH_MAX];
  snprintf(ir_path, sizeof ir_path, "%s/front.ll", driver->folder);
  return job_compile(driver->cli, job, route, reads_input ? &driver->input : NULL, ir_path);
}

// As the driver does, it goes on after a failure with the jobs that do not need what is missing.
static int run_jobs(Driver *driver, Jobs jobs) {
  bool is_verbose = words_have(jobs.at[0], "-v");
  print_driver_lines(driver, is_verbose);
  Words missing = {0};
  int exit_status = EXIT_SUCCESS;
  for (size_t i = 0; i < jobs.count && !interruption; i++) {
    Words job = jobs.at[i];
    bool is_ready = true;
    for (size_t j = 0; j < missing.count; j++) is_ready &= !words_have(job, missing.at[j]);
    if (is_ready && is_verbose) print_job(job);
    int outcome = is_ready ? run_job(driver, job) : 0;
    if (outcome) outcome = report_failure(job, outcome);
    if (!exit_status) exit_status = outcome;
    if ((outcome || !is_ready) && words_value(job, "-o"))
      WORDS_ADD(&missing, words_value(job, "-o"));
  }
  free(missing.at);
  return exit_status;
}

static bool has_work_for_sluice(const Driver *driver, Jobs jobs) {
  if (driver_said(driver, "error: ")) return false;
  bool has_work = false;
  for (size_t i = 0; i < jobs.count; i++) has_work |= route_job(jobs.at[i]).kind != ROUTE_CLANG;
  if (has_work && driver_said(driver, "Arguments passed via response file")) {
    job_note(jobs.at[0], "only the driver can pass so many arguments, so clang compiles it alone");
    return false;
  }
  const char *option = has_work ? route_option_of_driver(driver->arguments) : NULL;
  if (option) {
    job_note(jobs.at[0], "%s needs the driver to run the job, so clang compiles it alone", option);
    return false;
  }
  for (size_t i = 0; i < jobs.count && !has_work; i++)
    job_note_route(jobs.at[i], route_job(jobs.at[i]));
  return has_work;
}

static int plan_and_run(Driver *driver) {
  char setting[PATH_MAX];
  snprintf(setting, sizeof setting, "TMPDIR=%s", driver->folder);
  Captured output, plan;
  int outcome = run_driver(driver, (Words){(const char *[]){setting, NULL}, 1},
                           (Words){(const char *[]){"-###"}, 1}, &output, &plan);
  Jobs jobs = outcome ? (Jobs){0} : clang_parse_jobs(plan.bytes, keep_line, driver);
  bool loses_input = false;
  for (size_t i = 0; i < jobs.count && !loses_input; i++) loses_input = job_loses_input(jobs.at[i]);
  outcome = loses_input                         ? EXIT_FAILURE
            : has_work_for_sluice(driver, jobs) ? run_jobs(driver, jobs)
                                                : NOT_TAKEN;
  jobs_free(&jobs);
  free(driver->lines.at);
  free(driver->input.bytes);
  free(output.bytes);
  free(plan.bytes);
  return outcome;
}

static int leave_to_clang(const char *path, const char *reason) {
  fprintf(stderr, "sluice: note: %s: %s, so clang works alone\n", path, reason);
  return NOT_TAKEN;
}

static int take_over(Driver *driver) {
  if (route_only_preprocesses(driver->arguments) || words_have(driver->arguments, "-###") ||
      words_have(driver->arguments, "-fdriver-only"))
    return NOT_TAKEN;
  const char *piped = route_piped_input(driver->arguments);
  if (piped) return leave_to_clang(piped, "a pipe can be read only once");
  if (!make_folder(driver)) return leave_to_clang(driver->folder, strerror(errno));
  // Huge pages for its heap save clang up to a tenth of its time.
  setenv("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=16777216", false);
  unsigned level;
  int outcome =
      route_is_one_compilation(driver->arguments, &level) ? compile_one(driver, level) : NOT_TAKEN;
  if (outcome == NOT_TAKEN && !interruption) outcome = plan_and_run(driver);
  nftw(driver->folder, remove_entry, FOLDER_DEPTH, FTW_DEPTH | FTW_PHYS);
  if (interruption) {
    signal(interruption, SIG_DFL);
    raise(interruption);
  }
  return outcome;
}

static int drive(Cli *cli) {
  if (arguments_lose_input((Words){cli->operands, cli->operand_count})) return EXIT_FAILURE;
  Driver driver = {.cli = cli};
  WORDS_ADD(&driver.start, clang_program());
  if (cli->command == &cxx_command) WORDS_ADD(&driver.start, "--driver-mode=g++");
  words_add(&driver.arguments, cli->operands, cli->operand_count);
  sl_context_set_threads(cli->context, 0);
  int exit_status = take_over(&driver);
  if (exit_status == NOT_TAKEN) {
    words_add(&driver.start, driver.arguments.at, driver.arguments.count);
    execvp(driver.start.at[0], (char *const *)driver.start.at);
    clang_report_missing();
    exit_status = EXIT_FAILURE;
  }
  free(driver.start.at);
  free(driver.arguments.at);
  return exit_status;
}

#define DETAILS                                                                                    \
  "Takes clang's arguments, and gives its files, messages and exit status. Clang's front end is "  \
  "followed by Sluice's optimiser, then by Sluice's back end for WebAssembly and clang's for any " \
  "other target. A note says when clang has to do more. SLUICE_CLANG names the clang."

const Command cc_command = {.name = "cc",
                            .operands = "ARG...",
                            .summary = "compile and link C, in the place of clang",
                            .details = DETAILS " Also installed as sluice-cc.",
                            .takes = TAKES_ANYTHING,
                            .run = drive};

const Command cxx_command = {.name = "c++",
                             .operands = "ARG...",
                             .summary = "compile and link C++, in the place of clang++",
                             .details = DETAILS " Also installed as sluice-c++.",
                             .takes = TAKES_ANYTHING,
                             .run = drive};
