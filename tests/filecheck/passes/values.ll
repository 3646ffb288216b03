; RUN: sluice opt %s --passes gvn,dce --verify-each | FileCheck %s
; RUN: sluice opt %s --passes licm --verify-each | FileCheck %s --check-prefix=LICM
; RUN: sluice opt %s --passes fold-phis --verify-each | FileCheck %s --check-prefix=PHIS
; RUN: sluice opt %s --passes simplify-cfg --verify-each | FileCheck %s --check-prefix=CFG

declare void @use(i32)

; The one that stays may promise only what both did.
; CHECK-LABEL: @promises
; CHECK-NEXT: %x = add nuw i32 %a, %b
; CHECK-NEXT: call void @use(i32 %x)
; CHECK-NEXT: ret i32 %x
define i32 @promises(i32 %a, i32 %b) {
  %x = add nuw nsw i32 %a, %b
  call void @use(i32 %x)
  %y = add nuw i32 %b, %a
  ret i32 %y
}

; Below 10 as a signed number says nothing about the unsigned one.
; CHECK-LABEL: @signedness
; CHECK: %unsigned = icmp ult i32 %a, 20
; CHECK-NEXT: ret i1 %unsigned
define i1 @signedness(i32 %a) {
  %small = icmp slt i32 %a, 10
  br i1 %small, label %then, label %else
then:
  %unsigned = icmp ult i32 %a, 20
  %signed = icmp slt i32 %a, 20
  %both = and i1 %unsigned, %signed
  ret i1 %both
else:
  ret i1 false
}

; LICM-LABEL: @divisions
; LICM: %by_two = sdiv i32 %a, 2
; LICM: %by_max = udiv i32 %a, -1
; LICM: loop:
; LICM: %by_b = udiv i32 %a, %b
; LICM: %negated = sdiv i32 %a, -1
define void @divisions(i32 %a, i32 %b, i1 %c) {
entry:
  br label %loop
loop:
  br i1 %c, label %body, label %done
body:
  %by_two = sdiv i32 %a, 2
  %by_b = udiv i32 %a, %b
  %negated = sdiv i32 %a, -1
  %by_max = udiv i32 %a, -1
  br label %loop
done:
  ret void
}

; %a may be poison, which can stand for poison but not for undef.
; PHIS-LABEL: @undefined
; PHIS: %kept = phi i32
; PHIS-NEXT: %sum = add i32 %kept, %a
define i32 @undefined(i32 %a, i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %kept = phi i32 [ undef, %entry ], [ %a, %then ]
  %gone = phi i32 [ poison, %entry ], [ %a, %then ]
  %sum = add i32 %kept, %gone
  ret i32 %sum
}

; Two edges from one block cannot give a phi different values, so one empty block stays.
; CFG-LABEL: @parallel
; CFG: br label %join
; CFG-NOT: br label
; CFG: phi i32
define i32 @parallel(i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  br label %join
else:
  br label %join
join:
  %x = phi i32 [ 1, %then ], [ 2, %else ]
  ret i32 %x
}

; A phi in the first block has no operand at all.
; RUN: sluice opt %s --passes gvn --only --verify-each > /dev/null
; PHIS-LABEL: @no_operands
; PHIS-NEXT: ret i32 undef
define i32 @no_operands() {
  %x = phi i32
  ret i32 %x
}
