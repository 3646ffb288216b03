; No level moves or deletes what is volatile, atomic, convergent or may unwind or trap.
; RUN: sluice opt -O1 --verify-each %s | FileCheck %s
; RUN: sluice opt -O2 --skip rotate-loops --verify-each %s | FileCheck %s

declare i32 @ballot(i32) convergent nounwind willreturn memory(none)
declare i32 @may_throw(i32) willreturn memory(none)
declare i32 @may_hang(i32) nounwind memory(none)
declare i32 @setjmp(ptr) returns_twice
declare i1 @more()

; CHECK-LABEL: @unused(
; CHECK-NEXT: alloca
; CHECK-NEXT: store volatile i32 1
; CHECK-NEXT: store volatile i32 2
; CHECK-NEXT: load volatile
; CHECK-NEXT: load atomic
; CHECK-NEXT: load atomic
; CHECK-NEXT: fence
; CHECK-NEXT: atomicrmw
; CHECK-NEXT: @ballot
; CHECK-NEXT: @may_throw
; CHECK-NEXT: @may_hang
; CHECK-NEXT: asm sideeffect
; CHECK-NEXT: ret void
define void @unused(ptr %p) {
  %slot = alloca i32
  store volatile i32 1, ptr %slot
  store volatile i32 2, ptr %slot
  %a = load volatile i32, ptr %slot
  %b = load atomic i32, ptr %p acquire, align 4
  %c = load atomic i32, ptr %p acquire, align 4
  fence release
  %d = atomicrmw add ptr %p, i32 0 seq_cst
  %e = call i32 @ballot(i32 1)
  %f = call i32 @may_throw(i32 1)
  %g = call i32 @may_hang(i32 1)
  call void asm sideeffect "", ""() nounwind
  %dead = sdiv i32 %a, %b
  ret void
}

; CHECK-LABEL: @invariant(
; CHECK: udiv i32 %x, 3
; CHECK: @more
; CHECK: @ballot
; CHECK: @may_throw
; CHECK: load volatile
; CHECK: sdiv i32 %x, -1
; CHECK: urem i32 7, %x
define void @invariant(i32 %x, ptr %p) {
entry:
  br label %head
head:
  %go = call i1 @more()
  br i1 %go, label %body, label %exit
body:
  %a = call i32 @ballot(i32 %x)
  %b = call i32 @may_throw(i32 %x)
  %c = load volatile i32, ptr %p
  %overflows = sdiv i32 %x, -1
  store volatile i32 %overflows, ptr %p
  %traps = urem i32 7, %x
  store volatile i32 %traps, ptr %p
  %safe = udiv i32 %x, 3
  store volatile i32 %safe, ptr %p
  br label %head
exit:
  ret void
}

; The store before the second call can be seen after setjmp returns again.
; CHECK-LABEL: @twice(
; CHECK: @setjmp
; CHECK: load i32, ptr %p
; CHECK: store i32 2, ptr %p
define i32 @twice(ptr %buffer, ptr noalias %p) {
  store i32 1, ptr %p
  %again = call i32 @setjmp(ptr %buffer)
  %seen = load i32, ptr %p
  store i32 2, ptr %p
  call i1 @more()
  ret i32 %seen
}
