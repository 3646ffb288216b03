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
            .inlining = {40, 120, 1000, 64, 250},
        },
    [MACHINE_NATIVE] =
        {
            .name = "LLVM IR for a native back end",
            .levels = {&compiled_level_1, &compiled_level_2},
            .jumps_for_tail_calls = true,
            .spare_growth = 400,
            .inlining = {2, 2, 200, 0, 0},
        },
    // The engine allocates registers, and the code's size is its time to download and compile.
    [MACHINE_WASM] =
        {
            .name = "LLVM IR for WebAssembly",
            .levels = {&compiled_level_1, &compiled_level_2},
            .jumps_for_tail_calls = true,
            .spare_growth = 400,
            .inlining = {2, 2, 200, 0, 0},
        },
};
