// `sluice cc`: clang's driver plans the jobs, and Sluice takes over the middle of each compilation.
// A job that turns out not to suit it is run by clang as it was planned, so no build breaks.
#ifndef CLI_CC_H
#define CLI_CC_H

#include "clang.h"
#include "cli.h"

extern const Command cc_command, cxx_command;

// cc_route.c

typedef enum {
  ROUTE_CLANG,          // the job runs as it is
  ROUTE_CLANG_BACK_END, // after Sluice's optimiser
  ROUTE_WASM            // Sluice's optimiser and back end
} RouteKind;

typedef struct {
  RouteKind kind;
  unsigned level; // of optimisation: 0, 1 or 2
  bool has_simd;  // WebAssembly's, which Sluice's back end would leave unused
  // If Sluice does less than a user would expect: what is the cause, and what it needs.
  const char *cause, *need;
} Route;

Route route_job(Words job);
// Why the front end's IR cannot take that route after all, or null.
const char *route_objection(Route route, const char *ir, size_t size);
// An argument that the driver acts on only if it runs the jobs itself, or null.
const char *route_option_of_driver(Words arguments);
// An argument that names a pipe to read, or null. Clang may be run twice, and would find it empty.
const char *route_piped_input(Words arguments);
// Whether it ends as a file of C or C++ does.
bool route_is_source_name(const char *name);
// Whether the driver's arguments surely ask for no code, or surely ask for nothing but one object
// file from one C or C++ file. The latter also gives the level.
bool route_only_preprocesses(Words arguments);
bool route_is_one_compilation(Words arguments, unsigned *level);

// cc_job.c

// Prints "sluice: note: FILE: ..." unless the last note gave the same reason.
void job_note(Words job, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Notes the route's cause, if it has one.
void job_note_route(Words job, Route route);
// These return an outcome as process_run does. `input` is the job's standard input, or null.
int job_run_as_planned(Words job, const Captured *input);
// `ir_path` is a file that it may use.
int job_compile(Cli *cli, Words job, Route route, const Captured *input, const char *ir_path);
// The same after the front end has run. Removes `ir_path`, and prints `messages` in due course.
int job_finish(Cli *cli, Words job, Route route, const Captured *input, const char *ir_path,
               const Captured *messages);

// cc_inputs.c

// Whether clang would write over a file that it reads. If so, they have said it.
bool arguments_lose_input(Words arguments);
bool job_loses_input(Words job);

#endif
