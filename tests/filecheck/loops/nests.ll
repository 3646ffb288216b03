; NEEDS: indvars regroup
; RUN: sluice opt %s -O2 --verify-each | FileCheck %s

; Once the inner loop is a closed form, the outer one steps by an invariant and goes too.
; CHECK-LABEL: @area(
; CHECK-NOT: phi {{.*}}
; CHECK: mul
; CHECK-NOT: br
; CHECK: ret i32
define i32 @area(i32 %width, i32 %height) {
entry:
  br label %row
row:
  %y = phi i32 [ 0, %entry ], [ %y1, %next_row ]
  %before = phi i32 [ 0, %entry ], [ %count1, %next_row ]
  br label %cell
cell:
  %x = phi i32 [ 0, %row ], [ %x1, %cell ]
  %count = phi i32 [ %before, %row ], [ %count1, %cell ]
  %count1 = add i32 %count, 3
  %x1 = add i32 %x, 1
  %across = icmp ne i32 %x1, %width
  br i1 %across, label %cell, label %next_row
next_row:
  %y1 = add i32 %y, 1
  %down = icmp ne i32 %y1, %height
  br i1 %down, label %row, label %done
done:
  ret i32 %count1
}
