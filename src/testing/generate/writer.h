// What the parts of the random Bril generator share.
//
// A variable is in scope from its first assignment to the end of the enclosing statement, so all
// that are in scope are set. Names are reused by later scopes. No call's arguments may draw more
// than one random number, since C leaves their order open.
#ifndef TESTING_GENERATE_WRITER_H
#define TESTING_GENERATE_WRITER_H

#include "support/vec.h"
#include "testing/random.h"
#include "testing/random_bril.h"

typedef enum {
  INT,
  BOOL,
  FLOAT,
  CHAR,
  INT_POINTER,
  BOOL_POINTER,
  FLOAT_POINTER,
  POINTER_POINTER, // to INT_POINTER
  ANY_POINTER,
  ANY,
  NOTHING
} VarType;

extern const char *const var_type_names[NOTHING];

typedef struct {
  char name[16];
  VarType type;
  bool fixed;  // only the statement that made it may assign it
  bool hidden; // and only that may read it
  // A pointer has this many initialised cells. A fixed integer, unless this is 0, is below it and
  // not negative.
  uint32_t extent;
  uint32_t allocations; // a pointer points into none but this many of the oldest live ones
} Var;

enum { MAX_PARAMS = 5, PARAM_CELLS = 3, MAX_RECURSION = 4, REMEMBERED = 8, MOST_REPEATS = 200 };

typedef struct {
  uint32_t number;
  VarType params[MAX_PARAMS], result;
  uint32_t param_count;
  bool is_recursive; // the first parameter is the depth that is left
  bool is_pure;
  uint64_t cost; // a bound on the instructions that a call executes
} Callee;

typedef struct {
  const char *op;
  VarType type;
  Var operands[2];
} Expression;

typedef struct {
  uint32_t latch, exit; // labels
  uint32_t allocations; // that were live on entry
} OpenLoop;

typedef enum {
  HELPER_SHOW,
  HELPER_RELAY,
  HELPER_REPORT,
  HELPER_GAP,
  HELPER_TURN,
  HELPER_WARN,
  HELPER_DIGITS,
  HELPER_AGAIN,
  HELPER_BUMP,
  HELPER_NUDGE,
  HELPER_WIPE,
  HELPER_PEEK,
  HELPER_LIST,
  HELPER_SAME,
  HELPER_CLASH,
  HELPER_COUNT
} Helper;

typedef struct Focus Focus;

typedef struct {
  Arena *arena;
  Out out;
  Random random;
  unsigned features;
  VEC(Callee) callees;
  unsigned helpers;  // a bit for each that is called
  uint32_t watching; // the percentage of statements after which a variable is printed
  Focus *focus;      // if set, all statements that do not nest are about this
  uint32_t nesting;  // and this is the percentage that do
  // Of the function being written.
  Callee *function;
  VEC(Var *) scope;
  VEC(Var *) allocations;
  Expression remembered[REMEMBERED];
  const OpenLoop *loop; // the innermost one that may be left, or null
  uint32_t labels, depth, statements_left, self_calls;
  uint64_t repeats; // how often the current place can run in one call
  bool speculating;
} Writer;

static inline uint32_t below(Writer *w, uint32_t bound) { return random_below(&w->random, bound); }
static inline bool chance(Writer *w, uint32_t percent) {
  return random_chance(&w->random, percent);
}
#define ONE_OF(w, array) (array)[below(w, COUNT_OF(array))]

// values.c

// Writes one instruction.
void put(Writer *w, const char *format, ...) PRINTF_LIKE(2, 3);
void assign(Writer *w, const Var *dest, const char *format, ...) PRINTF_LIKE(3, 4);
Var *declare(Writer *w, VarType type);
// A variable out of scope, whose name nothing else has.
Var unique(Writer *w, VarType type);
Var *binary(Writer *w, VarType type, const char *op, const Var *a, const Var *b);
Var *copy_of(Writer *w, const Var *source);
Var *integer(Writer *w, int64_t value);
// Something in scope, or null.
Var *pick(Writer *w, VarType type, bool assignable, uint32_t least_extent);
// For scalars. Each may write instructions to make one.
Var *operand(Writer *w, VarType type);
Var *condition(Writer *w);
// An integer from 0 to `bound` - 1.
Var *bounded(Writer *w, uint32_t bound);
// An old variable or a new one; assign it at once.
Var *destination(Writer *w, VarType type);
VarType scalar_type(Writer *w);
void write_computation(Writer *w);
void write_repetition(Writer *w);
void write_copies(Writer *w);
void write_conversion(Writer *w);
void write_dynamic(Writer *w);
void write_print(Writer *w);

// memory.c

void write_allocation(Writer *w);
void write_access(Writer *w);
void write_alias(Writer *w);
// Frees all but the `kept` oldest, for a jump out of their scopes.
void write_frees(Writer *w, uint32_t kept);

// owners.c

// What these statements call, in a program that has both memory and calls.
extern const char pointer_functions[];
void write_buffers(Writer *w);
void write_pointer_call(Writer *w);
void write_guarded_access(Writer *w);
void write_late_cell(Writer *w);

// flow.c

// A plain loop of fewer than `bound` trips, perhaps none, with a scope of its own.
typedef struct {
  const Var *left;
  uint32_t top, exit, scope, bound;
} Rounds;
Rounds begin_rounds(Writer *w, uint32_t bound);
void end_rounds(Writer *w, Rounds rounds);

uint32_t new_label(Writer *w);
void place_label(Writer *w, uint32_t label);
void branch(Writer *w, const Var *test, uint32_t if_true, uint32_t if_false);
// Branches, and goes on in the arm for true. Returns the label of the other arm.
uint32_t begin_if(Writer *w, const Var *test);
void write_if(Writer *w);
void write_guarded_division(Writer *w);
void write_loop(Writer *w);
void write_exit(Writer *w);
void write_tangle(Writer *w);
void write_endless(Writer *w);
void write_unset(Writer *w);
void write_speculation(Writer *w);

// ssa.c

void write_set_get(Writer *w);
void write_phis(Writer *w);

// focus.c

// For the top level of main.
void write_focus(Writer *w, uint32_t statement_count);
void write_focused(Writer *w);
// A pointer to the cell of `base`, or to the next, or to that of `other`, in a way that hides
// which.
Var *derive_pointer(Writer *w, const Var *base, const Var *other);

// episodes.c

// The parameters of a function of episodes. Without memory it lacks the last two.
typedef enum {
  EPISODE_VALUE,
  EPISODE_TRIPS,
  EPISODE_FLAG,
  EPISODE_CELLS, // there are two
  EPISODE_EITHER_CELL,
  EPISODE_PARAMETERS
} EpisodeParameter;

void write_episode(Writer *w);
// Of the functions numbered from 1.
void write_calls_of_episodes(Writer *w, uint32_t function_count);

// helpers.c

// Its name. All that are used are written after the other functions.
const char *use_helper(Writer *w, Helper helper);
void write_helpers(Writer *w);

// edges.c

// The body of a function of two numbers, and calls of it with all the awkward ones.
void write_laws(Writer *w);
void write_calls_at_edges(Writer *w, const Callee *laws);
// Every operation, on two awkward constants.
void write_foldable(Writer *w, VarType type);
void write_lookalikes(Writer *w);

// hazards.c

// For the top level of main.
void write_hazard(Writer *w);

// program.c

// Some statements in the current scope, or in one of their own.
void write_statements(Writer *w);
void write_body(Writer *w);
void write_return(Writer *w);

#endif
