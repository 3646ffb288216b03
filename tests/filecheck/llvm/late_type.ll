; Inlining takes code above the definition of a type that it looks into.
; REQUIRES: llvm-as-19
; RUN: sluice opt -O2 %s | llvm-as-19 -o %t.bc
; RUN: sluice convert %s | cmp - %s

define i32 @user(ptr %p, i64 %i) {
  %value = call i32 @second(ptr %p, i64 %i)
  ret i32 %value
}

%pair = type { i32, i32 }

define internal i32 @second(ptr %p, i64 %i) {
  %field = getelementptr %pair, ptr %p, i64 %i, i32 1
  %value = load i32, ptr %field
  ret i32 %value
}
