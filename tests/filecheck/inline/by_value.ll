; RUN: sluice opt -O2 --verify-each %s | FileCheck %s

; The callee changes its own copy, and not the caller's object.
define internal i32 @bump(ptr byval({ i32, i32 }) align 4 %pair) {
  %old = load i32, ptr %pair
  %new = add i32 %old, 1
  store i32 %new, ptr %pair
  ret i32 %new
}

; CHECK-LABEL: @user(
; CHECK-NOT: {{store|call}}
; CHECK: add i32 %{{.*}}, 1
; CHECK-NOT: {{store|call}}
define i32 @user(ptr %pair) {
  %result = call i32 @bump(ptr byval({ i32, i32 }) align 4 %pair)
  ret i32 %result
}
