; RUN: sluice opt %s --passes rotate-loops,fold-phis,simplify-cfg,widen-indvars,dce --verify-each | FileCheck %s

; The source's variable stays visible in the body of a rotated and widened loop.
; CHECK: [[I:%.*]] = phi i64
; CHECK-NEXT: #dbg_value(i64 [[I]], !5,
define void @fill(ptr %p, i32 %n) !dbg !3 {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
    #dbg_value(i32 %i, !5, !DIExpression(), !7)
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  %at = getelementptr i8, ptr %p, i32 %i
  store i8 1, ptr %at
  %next = add nsw i32 %i, 1
  br label %test
done:
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "fill.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "fill", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DILocalVariable(name: "i", scope: !3, file: !1, type: !6)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocation(line: 2, scope: !3)
