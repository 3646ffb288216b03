// Two small programs that between them reach most of the library.
#ifndef TESTS_SUPPORT_SAMPLES_H
#define TESTS_SUPPORT_SAMPLES_H

// Calls, memory, floats and an irreducible loop. `main` takes an integer.
extern const char sample_bril[];
// Stack slots, a switch, phis, an invoke and a call to inline.
extern const char sample_llvm[];

#endif
