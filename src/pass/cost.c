#include "pass/cost.h"
#include "pass/levels.h"

const CostModel cost_models[MACHINE_COUNT] = {
    [MACHINE_INTERPRETER] =
        {
            .name = "Bril",
            .levels = {&interpreted_level_1, &interpreted_level_2},
            .counts_instructions = true,
            .spare_growth = 400,
            .threading_copy = 12,
            .inlining = {.cold = 38,
                         .anywhere = 38,
                         .hinted = 38,
                         .in_loop = 118,
                         .only_call = 1000,
                         .recursive = 62,
                         .growth = 1,
                         .spare = 250},
        },
    [MACHINE_NATIVE] =
        {
            .name = "LLVM IR for a native back end",
            .levels = {&compiled_level_1, &compiled_level_2},
            .jumps_for_tail_calls = true,
            .spare_growth = 400,
            .inlining = {.cold = 8,
                         .anywhere = 45,
                         .hinted = 65,
                         .in_loop = 80,
                         .only_call = 3000,
                         .growth = 8,
                         .spare = 1000,
                         .frame = 16384,
                         .recursive_frame = 256},
        },
    // The engine allocates registers, and the code's size is its time to download and compile.
    [MACHINE_WASM] =
        {
            .name = "LLVM IR for WebAssembly",
            .levels = {&compiled_level_1, &compiled_level_2},
            .jumps_for_tail_calls = true,
            .spare_growth = 400,
            .inlining = {.cold = 4,
                         .anywhere = 35,
                         .hinted = 55,
                         .in_loop = 70,
                         .only_call = 1500,
                         .growth = 8,
                         .spare = 1000,
                         .frame = 2048,
                         .recursive_frame = 128},
        },
};
