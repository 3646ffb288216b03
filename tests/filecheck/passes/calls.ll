; RUN: sluice opt %s -O2 --verify-each | FileCheck %s --implicit-check-not=@small

@table = global ptr @named_by_data
declare void @use(ptr)

define internal i32 @small(i32 %x) {
  %y = add i32 %x, 1
  ret i32 %y
}

; CHECK: define internal void @named_by_data
define internal void @named_by_data() {
  ret void
}

; CHECK: define weak i32 @replaceable
define weak i32 @replaceable() {
  ret i32 1
}

; CHECK-LABEL: define i32 @caller
; CHECK-NEXT: %r = call i32 @replaceable()
; CHECK-NEXT: add i32 %r, 1
define i32 @caller() {
  %r = call i32 @replaceable()
  %s = call i32 @small(i32 %r)
  ret i32 %s
}

; Each call has a slot of its own, and the next can see this one's.
; CHECK-LABEL: define void @chain
; CHECK: call void @chain(ptr %slot)
define void @chain(ptr %outer) {
  %slot = alloca ptr
  store ptr %outer, ptr %slot
  call void @use(ptr %slot)
  call void @chain(ptr %slot)
  ret void
}

; The accumulator adds in another order, which may wrap where the original did not.
; CHECK-LABEL: define i32 @triangle
; CHECK-NOT: call
; CHECK-NOT: nsw
; CHECK: }
define i32 @triangle(i32 %n) {
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %step
base:
  ret i32 0
step:
  %less = sub i32 %n, 1
  %rest = call i32 @triangle(i32 %less)
  %sum = add nsw i32 %rest, %n
  ret i32 %sum
}

define internal void @buffer() {
  %bytes = alloca [65536 x i8]
  call void @use(ptr %bytes)
  ret void
}

; Inlined, the buffer would be in every frame of the recursion.
; CHECK-LABEL: define void @walk
; CHECK-NEXT: call void @buffer()
define void @walk(i1 %more) {
  call void @buffer()
  br i1 %more, label %again, label %done
again:
  call void @walk(i1 false)
  call void @use(ptr null)
  br label %done
done:
  ret void
}
