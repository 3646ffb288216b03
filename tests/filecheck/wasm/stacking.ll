; RUN: sluice compile %s --target wat | FileCheck %s
target datalayout = "e-m:e-p:32:32-i64:64-n32:64-S128"
target triple = "wasm32-unknown-wasi"

declare i32 @effect()

; CHECK-LABEL: (func $expression (param i32 i32) (result i32){{$}}
; CHECK-NEXT: local.get 0
; CHECK-NEXT: local.get 1
; CHECK-NEXT: i32.add
; CHECK-NEXT: local.tee [[SUM:[01]]]
; CHECK-NEXT: local.get [[SUM]]
; CHECK-NEXT: i32.mul
; CHECK-NEXT: )
define i32 @expression(i32 %a, i32 %b) {
  %sum = add i32 %a, %b
  %square = mul i32 %sum, %sum
  ret i32 %square
}

; CHECK-LABEL: (func $load_stays_before_call
; CHECK: i32.load
; CHECK-NEXT: local.set
; CHECK-NEXT: call $effect
define i32 @load_stays_before_call(ptr %p) {
  %old = load i32, ptr %p
  %new = call i32 @effect()
  %difference = sub i32 %new, %old
  ret i32 %difference
}

; CHECK-LABEL: (func $counter_keeps_its_local (param i32) (result i32){{$}}
; CHECK-NEXT: loop
; CHECK-NEXT: local.get 0
; CHECK-NEXT: call $effect
; CHECK-NEXT: i32.sub
; CHECK-NEXT: local.tee 0
; CHECK-NEXT: br_if 0
; CHECK-NEXT: end
define i32 @counter_keeps_its_local(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [%n, %entry], [%next, %loop]
  %step = call i32 @effect()
  %next = sub i32 %i, %step
  %done = icmp eq i32 %next, 0
  br i1 %done, label %exit, label %loop
exit:
  ret i32 0
}
