; RUN: sluice opt --verify-each --passes mem2reg,dce,dead-functions %s | FileCheck %s

; A body is compacted before a module pass, and that must not show: %v.1 has gone, but its suffix
; is still not given out, and what only a debug record names is poison.
; CHECK: %v = phi i32
; CHECK: %v.2 = phi i32
; CHECK: #dbg_value(i32 poison,
; CHECK: ret i128 -18446744073709551617
define i128 @f(i1 %c, ptr %out) {
entry:
  %v = alloca i32
  store i32 0, ptr %v
  br i1 %c, label %one, label %join
one:
  store i32 1, ptr %v
  br label %join
join:
  br i1 %c, label %two, label %end
two:
  store i32 2, ptr %v
  br label %end
end:
  %v.1 = load i32, ptr %v
  store i32 %v.1, ptr %out
  %unused = add i32 %v.1, 1
    #dbg_value(i32 %unused, !0, !DIExpression(), !0)
  ret i128 -18446744073709551617
}

!0 = !{}
