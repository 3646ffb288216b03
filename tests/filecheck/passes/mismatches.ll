; RUN: sluice opt %s -O2 --verify-each | FileCheck %s
; RUN: sluice opt %s --passes dce,layout 2>&1 >/dev/null | FileCheck %s --check-prefix=UNSUITED

; UNSUITED: warning: pass 'layout' does nothing to LLVM IR, and is left out

; A call with other types than the function's is valid for as long as it does not run.
; CHECK-LABEL: @other_signature
; CHECK: call i32 @other_signature(i64 3)
define i32 @other_signature(i1 %never) {
  br i1 %never, label %again, label %done
again:
  %result = call i32 @other_signature(i64 3)
  ret i32 %result
done:
  ret i32 0
}
