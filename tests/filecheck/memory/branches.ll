; RUN: sluice opt --verify-each --passes form-switches,if-convert,dce %s | FileCheck %s
declare void @one()
declare void @two()

; CHECK-LABEL: @diamond(
; CHECK: [[R:%.*]] = select i1 %c, i32 %up, i32 %down
; CHECK-NEXT: ret i32 [[R]]
define i32 @diamond(i1 %c, i32 %x) {
  br i1 %c, label %yes, label %no
yes:
  %up = add i32 %x, 1
  br label %join
no:
  %down = sub i32 %x, 1
  br label %join
join:
  %r = phi i32 [ %down, %no ], [ %up, %yes ]
  ret i32 %r
}

; CHECK-LABEL: @guarded(
; CHECK-NOT: select
define i32 @guarded(i1 %c, i32 %x, ptr %p) {
entry:
  br i1 %c, label %divide, label %middle
divide:
  %q = sdiv i32 1, %x
  br label %middle
middle:
  %a = phi i32 [ 0, %entry ], [ %q, %divide ]
  br i1 %c, label %read, label %join
read:
  %l = load i32, ptr %p
  br label %join
join:
  %r = phi i32 [ %a, %middle ], [ %l, %read ]
  ret i32 %r
}

; An `and` would let poison in the second condition through.
; CHECK-LABEL: @both(
; CHECK: [[BOTH:%.*]] = select i1 %c, i1 %d, i1 false
; CHECK-NEXT: br i1 [[BOTH]], label %yes, label %no
define void @both(i1 %c, i32 %x) {
  br i1 %c, label %second, label %no
second:
  %d = icmp sgt i32 %x, 0
  br i1 %d, label %yes, label %no
yes:
  call void @one()
  br label %no
no:
  ret void
}

; CHECK-LABEL: @chain(
; CHECK-NEXT: switch i32 %x, label %again [
; CHECK-NEXT: i32 1, label %first
; CHECK-NEXT: i32 5, label %other
; CHECK-NEXT: ]
define void @chain(i32 %x) {
  %a = icmp eq i32 %x, 1
  br i1 %a, label %first, label %next
next:
  %b = icmp ne i32 %x, 5
  br i1 %b, label %again, label %other
again:
  %repeated = icmp eq i32 %x, 1
  br i1 %repeated, label %other, label %done
first:
  call void @one()
  ret void
other:
  call void @two()
  ret void
done:
  ret void
}

; Two edges of a switch to one block could not give its phi different values.
; CHECK-LABEL: @differing(
; CHECK-NOT: switch
define i32 @differing(i32 %x) {
entry:
  %a = icmp eq i32 %x, 1
  br i1 %a, label %join, label %next
next:
  %b = icmp eq i32 %x, 2
  br i1 %b, label %join, label %rest
rest:
  call void @one()
  br label %join
join:
  %r = phi i32 [ 10, %entry ], [ 20, %next ], [ 30, %rest ]
  ret i32 %r
}
