; RUN: sluice opt -O1 --verify-each %s | FileCheck %s

; A variable outlives the otherwise empty block that declared it.
; CHECK-LABEL: @f(
; CHECK-NOT: declares:
; CHECK: #dbg_value(i32 %x, !4,
define void @f(i1 %c, i32 %x) !dbg !3 {
entry:
  %a = alloca i32
  br i1 %c, label %declares, label %end
declares:
    #dbg_declare(ptr %a, !4, !DIExpression(), !5)
  br label %loop
loop:
  store i32 %x, ptr %a
  br i1 %c, label %loop, label %end
end:
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "a", scope: !3, file: !1)
!5 = !DILocation(line: 1, scope: !3)
