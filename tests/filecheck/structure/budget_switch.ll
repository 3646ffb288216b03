; The cases of a switch count: 1 + 1 + 2 * 4 + 2 instructions here.
; RUN: not sluice opt %s --passes treeify --treeify-budget 11 2>&1 | FileCheck %s
; RUN: sluice opt %s --passes treeify --treeify-budget 12 >/dev/null
; CHECK: treeify would grow @wide to 12 instructions
define void @wide(i1 %c, i32 %n) {
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  switch i32 %n, label %end [ i32 1, label %end  i32 2, label %end  i32 3, label %end ]
end:
  ret void
}
