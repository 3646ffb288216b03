; RUN: sluice opt -O1 --verify-each %s | FileCheck %s

declare i32 @handler(...)
declare i32 @quiet() nounwind
declare i32 @loud()

; CHECK-LABEL: @cannot_unwind(
; CHECK-NEXT: %v = call noundef i32 @quiet() [ "tag"(i8 1) ]{{$}}
; CHECK-NEXT: ret i32 %v
; CHECK-NEXT: }
define i32 @cannot_unwind() personality ptr @handler {
  %v = invoke noundef i32 @quiet() [ "tag"(i8 1) ] to label %done unwind label %pad, !prof !0
done:
  ret i32 %v
pad:
  %caught = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %caught
}

; The slot gets the result only on the normal edge.
; CHECK-LABEL: @normal_edge(
; CHECK: pad:
; CHECK-NEXT: [[SEEN:%.*]] = phi i32 [ 1, %0 ], [ %first, %next ]
; CHECK-NEXT: landingpad
; CHECK-NEXT: cleanup
; CHECK-NEXT: ret i32 [[SEEN]]
define i32 @normal_edge() personality ptr @handler {
  %slot = alloca i32
  store i32 1, ptr %slot
  %first = invoke i32 @loud() to label %next unwind label %pad
next:
  store i32 %first, ptr %slot
  %second = invoke i32 @loud() to label %done unwind label %pad
done:
  ret i32 %second
pad:
  %caught = landingpad { ptr, i32 } cleanup
  %seen = load i32, ptr %slot
  ret i32 %seen
}

; CHECK-LABEL: @constant_switch(
; CHECK-NEXT: ret i32 2
define i32 @constant_switch() {
  %key = sub i7 0, 1
  switch i7 %key, label %other [ i7 1, label %other i7 127, label %hit ]
hit:
  ret i32 2
other:
  ret i32 3
}

!0 = !{!"branch_weights", i32 9, i32 1}

; Structured exception handling also catches faults, which nounwind does not rule out.
; CHECK-LABEL: @structured(
; CHECK-NEXT: invoke i32 @quiet()
define void @structured() personality ptr @__C_specific_handler {
  invoke i32 @quiet() to label %done unwind label %pad
pad:
  %cleaning = cleanuppad within none []
  cleanupret from %cleaning unwind to caller
done:
  ret void
}

declare i32 @__C_specific_handler(...)
