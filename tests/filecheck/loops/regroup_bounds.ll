; RUN: sluice opt %s --only --passes regroup,licm,dce --verify-each | FileCheck %s

; CHECK-LABEL: @both(
; CHECK: [[N:%.*]] = freeze i32 %n
; CHECK-NEXT: [[LESS:%.*]] = icmp slt i32 [[N]], 100
; CHECK-NEXT: [[MIN:%.*]] = select i1 [[LESS]], i32 [[N]], i32 100
; CHECK: %go = icmp slt i32 %i, [[MIN]]
define i32 @both(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %a = icmp sgt i32 %n, %i
  %b = icmp slt i32 %i, 100
  %go = select i1 %a, i1 %b, i1 false
  br i1 %go, label %loop, label %end
end:
  ret i32 %i
}

; CHECK-LABEL: @either(
; CHECK: [[MORE:%.*]] = icmp uge i32 [[N:%.*]], [[M:%.*]]
; CHECK-NEXT: [[MIN:%.*]] = select i1 [[MORE]], i32 [[M]], i32 [[N]]
; CHECK: %stop = icmp uge i32 %i, [[MIN]]
define i32 @either(i32 %n, i32 %m) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %a = icmp uge i32 %i, %n
  %b = icmp uge i32 %i, %m
  %stop = or i1 %a, %b
  br i1 %stop, label %end, label %loop
end:
  ret i32 %i
}

; CHECK-LABEL: @signed_and_unsigned(
; CHECK: %go = and i1 %a, %b
define i32 @signed_and_unsigned(i32 %n, i32 %m) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %a = icmp slt i32 %i, %n
  %b = icmp ult i32 %i, %m
  %go = and i1 %a, %b
  br i1 %go, label %loop, label %end
end:
  ret i32 %i
}
