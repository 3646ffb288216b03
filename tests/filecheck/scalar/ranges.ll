; RUN: sluice opt %s --passes fold-ranges,dce,simplify-cfg --verify-each | FileCheck %s

; The index lies in [0, 99], though nothing promises that it does not wrap.
; CHECK-LABEL: @checked_index(
; CHECK-NOT: @abort
; CHECK: %low = and i32 %i, 7
; CHECK-NOT: and i32
; CHECK: call void @use(i32 %low, i32 %i)
; CHECK: %next = add nuw nsw i32 %i, 1
define void @checked_index() {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %fine ]
  %more = icmp ne i32 %i, 100
  br i1 %more, label %body, label %exit
body:
  %outside = icmp uge i32 %i, 100
  br i1 %outside, label %fail, label %fine
fine:
  %low = srem i32 %i, 8
  %byte = and i32 %i, 255
  call void @use(i32 %low, i32 %byte)
  %next = add i32 %i, 1
  br label %head
fail:
  call void @abort()
  unreachable
exit:
  ret void
}

; A step of 3 goes past 100, and so may wrap.
; CHECK-LABEL: @steps_over(
; CHECK: icmp slt i32 %i, 0
; CHECK: %next = add i32 %i, 3
define void @steps_over() {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %head ]
  %negative = icmp slt i32 %i, 0
  %sign = select i1 %negative, i32 5, i32 7
  call void @use(i32 %sign, i32 0)
  %next = add i32 %i, 3
  %more = icmp ne i32 %next, 100
  br i1 %more, label %head, label %exit
exit:
  ret void
}

; CHECK-LABEL: @covered_switch(
; CHECK: switch i32 %even
; CHECK-NEXT: i32 0, label %zero
; CHECK-NEXT: i32 2, label %two
; CHECK-NEXT: ]
; CHECK-NOT: @abort
define i32 @covered_switch(i32 %x) {
entry:
  %even = and i32 %x, 2
  switch i32 %even, label %other [ i32 0, label %zero
                                   i32 2, label %two
                                   i32 1, label %other ]
zero:
  ret i32 5
two:
  ret i32 6
other:
  call void @abort()
  ret i32 0
}

; The sum loses its nsw when it comes to stand for the one that wraps, and its range with that.
; CHECK-LABEL: @merged_promise(
; CHECK: %promised = add nuw i32 %half, %half2
; CHECK: %wrapped = icmp slt i32 %promised, 0
define i1 @merged_promise(i32 %x, i32 %y, ptr %p) {
  %half = lshr i32 %x, 1
  %half2 = lshr i32 %y, 1
  %promised = add nsw i32 %half, %half2
  store i32 %promised, ptr %p
  %plain = add i32 %half, %half2
  %wrapped = icmp slt i32 %plain, 0
  ret i1 %wrapped
}

; CHECK: declare void @use
declare void @use(i32, i32)
declare void @abort()
