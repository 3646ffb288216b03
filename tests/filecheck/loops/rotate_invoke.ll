; REQUIRES: opt-19
; RUN: sluice opt %s --passes rotate-loops,simplify-cfg --verify-each -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: opt-19 -passes=verify -disable-output %t.ll
declare i32 @step(i32)
declare void @report(i32)
declare i32 @personality(...)

; The invoke closes the loop with its own result, and the handler reads the loop's variable.
; CHECK: entry:
; CHECK: icmp slt i32 {{.*}}, %n
; CHECK-NEXT: br i1 {{.*}}, label %body, label %done
; CHECK: body:
; CHECK-NEXT: [[I:%.*]] = phi i32
; CHECK: call void @report(i32 [[I]])
define i32 @walk(i32 %n) personality ptr @personality {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  %next = invoke i32 @step(i32 %i) to label %test unwind label %handler
handler:
  %caught = landingpad { ptr, i32 } cleanup
  call void @report(i32 %i)
  resume { ptr, i32 } %caught
done:
  ret i32 %i
}
