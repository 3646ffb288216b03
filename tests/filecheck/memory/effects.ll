; RUN: sluice opt --verify-each --passes infer-effects,dce %s | FileCheck %s
@g = global i32 0

define void @nothing() {
  ret void
}
define weak void @replaceable() {
  ret void
}
define linkonce_odr void @inexact() {
  ret void
}
define void @endless() {
entry:
  br label %loop
loop:
  br label %loop
}
define void @writes() {
  store i32 1, ptr @g
  ret void
}
define void @even() {
  call void @odd()
  ret void
}
define void @odd() {
  call void @even()
  ret void
}
define void @watches() {
  %slot = alloca i32
  store volatile i32 1, ptr %slot
  ret void
}

; CHECK-LABEL: @caller(
; CHECK-NEXT: @replaceable
; CHECK-NEXT: @inexact
; CHECK-NEXT: @endless
; CHECK-NEXT: @writes
; CHECK-NEXT: @even
; CHECK-NEXT: @watches
define void @caller() {
  call void @nothing()
  call void @replaceable()
  call void @inexact()
  call void @endless()
  call void @writes()
  call void @even()
  call void @watches()
  ret void
}
