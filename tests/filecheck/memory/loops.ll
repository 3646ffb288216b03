; RUN: sluice opt --verify-each --passes hoist-loads,sink-stores %s | FileCheck %s
@limit = global i32 0
@absent = extern_weak global i32
declare void @throws() memory(none)

; A global can be read although the loop would not have.
; CHECK-LABEL: @speculated(
; CHECK: load i32, ptr @limit
; CHECK: body:
; CHECK-NEXT: load i32, ptr @absent
; CHECK-NEXT: load i32, ptr %p
; CHECK-NEXT: sdiv
define void @speculated(ptr %p, i1 %c, i32 %d) {
entry:
  br label %test
test:
  br i1 %c, label %body, label %done
body:
  %a = load i32, ptr @limit, align 4
  %b = load i32, ptr @absent, align 4
  %x = load i32, ptr %p, align 4
  %q = sdiv i32 1, %d
  br label %test
done:
  ret void
}

; The caller's handler may look at the store.
; CHECK-LABEL: @unwinds(
; CHECK: loop:
; CHECK-NEXT: store
; CHECK-NEXT: call
; CHECK-NEXT: load
define void @unwinds(ptr noalias %p, ptr %q, i1 %c) {
entry:
  br label %loop
loop:
  store i32 1, ptr %p
  call void @throws()
  %x = load i32, ptr %q
  br i1 %c, label %loop, label %done
done:
  ret void
}
