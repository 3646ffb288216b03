#!/usr/bin/env bash
# The text of `analyze structure` has the statements that were written, and their meaning.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"
need python3 clang-19
cd "$TMP"

cat >f.c <<'EOF'
void use(int);
int f(int n, int *p) {
  while (n > 0 && *p != 0) if (p[n] == 7) return 1; else n--;
  if (n > 3 && (p[1] == 2 || !p[2])) use(1); else if (n == 1) use(2);
  do n += 2; while (n < 10);
  switch (n) { case 1: case 2: use(3); break; case 5: use(4); case 6: use(5); break; default: use(6); }
  while (*p) { if (n == 3) continue; use(7); }
  switch (n) { case 1: if (*p) return 2; case 2: use(8); break; default: use(9); }
  return 0;
}
EOF
clang-19 -g -S -emit-llvm f.c
sluice analyze structure f.ll | sed -E '1d; /^ *(%[0-9a-z]+(:| =)|store|call)/d; s|  //.*||' >text
expect_same text <(
  cat <<'EOF'
  while %n > 0 && *%p != 0 {
    if %p[%n] == 7 {
      return
    }
  }
  if %n > 3 && (%p[1] == 2 || %p[2] == 0) {
  } else if %n == 1 {
  }
  do {
  } while %n < 10
  switch %n {
  case 1:
  case 2:
    break
  case 5:
    goto case 6
  case 6:
    break
  default:
    break
  }
  while *%p != 0 {
    if %n != 3 {
    }
  }
  switch %n {
  case 1:
    if *%p != 0 {
      return
    }
    goto case 2
  case 2:
    break
  default:
    break
  }
  return
EOF
)

cat >fields.c <<'EOF'
struct node { int key, counts[4]; struct node *next; } root;
int f(struct node *p, int i) { while (p->next->counts[i] > root.counts[i] + p[1].key) i++; return i; }
EOF
clang-19 -g -S -emit-llvm fields.c
expect_contains <(sluice analyze structure fields.ll) 'while %p->#2->#1[%i] > '
expect_contains <(sluice analyze structure fields.ll) '[%i] + %p[1].#0 {'

"$ROOT/tests/analyses/pseudocode.py" 40
