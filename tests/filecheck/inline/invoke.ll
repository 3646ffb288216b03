; RUN: sluice opt --passes inline --verify-each %s -o %t.ll
; RUN: opt-19 -passes=verify -disable-output %t.ll
; RUN: FileCheck %s < %t.ll
; REQUIRES: opt-19

@inner_type = external constant ptr
@outer_type = external constant ptr
declare i32 @handler(...)
declare void @loud()
declare void @quiet() nounwind

define i32 @callee() personality ptr @handler {
  call void @loud()
  call void @quiet()
  invoke void @loud() to label %done unwind label %pad
done:
  ret i32 7
pad:
  %thrown = landingpad { ptr, i32 } catch ptr @inner_type
  call void @quiet()
  resume { ptr, i32 } %thrown
}

; What unwinds out of the body reaches the caller's handler, with the values that the invoke had.
; CHECK-LABEL: @caller(
; CHECK: invoke void @loud()
; CHECK-NEXT: unwind label %catch
; CHECK: call void @quiet()
; CHECK: %thrown = landingpad
; CHECK-NEXT: catch ptr @inner_type
; CHECK-NEXT: catch ptr @outer_type
; CHECK-NOT: resume
; CHECK: [[OUTER:%caught.*]] = landingpad
; CHECK: phi i32 {{.*}}[ 2, %pad ]
; CHECK-NEXT: phi { ptr, i32 } [ [[OUTER]], %catch ], [ %thrown, %pad ]
define i32 @caller() personality ptr @handler {
entry:
  invoke void @loud() to label %second unwind label %catch
second:
  %result = invoke i32 @callee() to label %fine unwind label %catch
fine:
  ret i32 %result
catch:
  %stage = phi i32 [ 1, %entry ], [ 2, %second ]
  %caught = landingpad { ptr, i32 } catch ptr @outer_type
  %kind = extractvalue { ptr, i32 } %caught, 1
  %sum = add i32 %stage, %kind
  ret i32 %sum
}
