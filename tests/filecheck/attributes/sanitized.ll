; A checker would report a load that the program never makes.
; RUN: for checker in address hwaddress thread; do \
; RUN:   sed "s/nounwind/sanitize_$checker/" %s | sluice opt -O2 | FileCheck %s || exit; done
; RUN: sluice opt --passes hoist-loads %s | FileCheck %s --check-prefix UNCHECKED

@shared = global i32 0

; CHECK-NOT: load i32
; CHECK: load i1
; CHECK: br i1
; CHECK: load i32, ptr @shared
; UNCHECKED: load i32, ptr @shared
; UNCHECKED: br i1 %wanted
define i32 @sum(ptr noalias %use) nounwind {
top:
  br label %loop
loop:
  %sum = phi i32 [ 0, %top ], [ %next, %latch ]
  %wanted = load i1, ptr %use
  br i1 %wanted, label %read, label %latch
read:
  %value = load i32, ptr @shared, align 4
  br label %latch
latch:
  %added = phi i32 [ %value, %read ], [ 1, %loop ]
  %next = add i32 %sum, %added
  %more = icmp ult i32 %next, 1000
  br i1 %more, label %loop, label %end
end:
  ret i32 %next
}
