#!/usr/bin/env bash
# The example compiler's programs print what clang's do, natively and on WebAssembly.
source "$(dirname "$0")/lib.sh"
need clang-19 llvm-dwarfdump-19 node
cd "$TMP"
cp "$ROOT/examples/sieve.mc" .
cat >corners.mc <<'END'
int printf(char *format, ...);
int is_even(int n);
int calls = 40;
char *words[2];
int is_odd(int n) { calls = calls + 1; return n && is_even(n - 1); }
int is_even(int n) { if (n == 0) return 1; else return is_odd(n - 1); }
char narrow(int n) { return n; }
int main(int argc, char **argv) {
  int grid[9];
  for (int i = 0; 1; i = i + 1) {
    if (i >= 9) break;
    int i_squared = i * i;
    *(grid + i) = -i_squared % 5 << 1 ^ argc;
  }
  words[1] = "a \"b\"\n";
  int even = is_even(7) || !argv[argc];
  printf("%d %d %d %d %c %s", even, calls, grid[8], narrow(200), words[1][0] + 1, words[1] + 2);
}
END
for program in sieve corners; do
  clang-19 -w -fsigned-char -x c "$program.mc" -o reference
  ./reference >wanted
  "$SLUICE_BUILD/minic" "$program.mc" >"$program.ll"
  expect_status 0 clang-19 -Wno-override-module "$program.ll" -o "$program"
  expect_equal "$(<stderr)" ""
  expect_same <("./$program") wanted
  "$SLUICE_BUILD/minic" "$program.mc" --wasm >object.o
  clang-19 --target=wasm32-wasi object.o -o module.wasm
  expect_same <(node --no-warnings --input-type=module --eval "$(<"$ROOT/runtime/wasi.mjs")" module.wasm name) wanted
done

# Lines reach the debug information, also through inlining, and the builder's messages.
expect_contains <(llvm-dwarfdump-19 --name=length sieve) 'DW_AT_decl_line	(6)'
expect_contains <(llvm-dwarfdump-19 sieve) 'DW_AT_call_line	(15)'
printf 'int main() {\n  int n = 1;\n  return "text" * n;\n}\n' >wrong.mc
expect_error "error: sl_build_binary in @main:" "$SLUICE_BUILD/minic" wrong.mc
expect_contains stderr wrong.mc:3:
(($(wc -l <"$ROOT/examples/minic.c") < 500)) || fail "the example has grown too long to read"
