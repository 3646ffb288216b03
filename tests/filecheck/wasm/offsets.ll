; An access's own offset does not wrap, so it may take only what is known not to.
; RUN: sluice compile %s --target wat | FileCheck %s
target datalayout = "e-m:e-p:32:32-i64:64-n32:64-S128"
target triple = "wasm32-unknown-wasi"

@table = global [8 x i32] zeroinitializer

; CHECK-LABEL: (func $field
; CHECK-NEXT: local.get 0
; CHECK-NEXT: i32.load offset=12
define i32 @field(ptr %p) {
  %at = getelementptr inbounds i32, ptr %p, i32 3
  %value = load i32, ptr %at
  ret i32 %value
}

; CHECK-LABEL: (func $may_wrap
; CHECK: i32.add
; CHECK-NEXT: i32.load{{$}}
define i32 @may_wrap(ptr %p) {
  %at = getelementptr i32, ptr %p, i32 3
  %value = load i32, ptr %at
  ret i32 %value
}

; CHECK-LABEL: (func $element_of_global
; CHECK: i32.shl
; CHECK-NEXT: i32.load{{.*}} ;; $table
define i32 @element_of_global(i32 %i) {
  %at = getelementptr inbounds i32, ptr @table, i32 %i
  %value = load i32, ptr %at
  ret i32 %value
}

; CHECK-LABEL: (func $back_from_the_middle
; CHECK: i32.const {{.*}} ;; $table+16
; CHECK: i32.add
; CHECK-NEXT: i32.load{{$}}
define i32 @back_from_the_middle(i32 %i) {
  %middle = getelementptr inbounds i32, ptr @table, i32 4
  %at = getelementptr inbounds i32, ptr %middle, i32 %i
  %value = load i32, ptr %at
  ret i32 %value
}
