; What one call says of its arguments need not hold for the other.
; RUN: sluice opt --passes sink-common %s | FileCheck %s

declare ptr @use(ptr)

; CHECK-LABEL: @either(
; CHECK: join:
; CHECK: call ptr @use(ptr %{{[0-9]+}})
; CHECK-NEXT: ret void
define void @either(i1 %c, ptr %p, ptr %q) {
  br i1 %c, label %one, label %other
one:
  call ptr @use(ptr noalias nocapture readonly nofree returned %p)
  br label %join
other:
  call ptr @use(ptr %q)
  br label %join
join:
  ret void
}
