; RUN: sluice opt -O2 --verify-each %s | FileCheck %s --implicit-check-not=@table

@a = external dllimport global i32
@b = external dllimport global i32

; CHECK-LABEL: @imported(
; CHECK: switch
define ptr @imported(i32 %x) {
top:
  switch i32 %x, label %end [ i32 0, label %first  i32 1, label %second  i32 2, label %first ]
first:
  br label %end
second:
  br label %end
end:
  %chosen = phi ptr [ null, %top ], [ @a, %first ], [ @b, %second ]
  ret ptr %chosen
}

define internal i32 @forbidden(i32 %x) "no-jump-tables"="true" {
top:
  switch i32 %x, label %end [ i32 0, label %first  i32 1, label %second  i32 2, label %first ]
first:
  br label %end
second:
  br label %end
end:
  %chosen = phi i32 [ 0, %top ], [ 900, %first ], [ 41, %second ]
  ret i32 %chosen
}

; CHECK-LABEL: @inherits(
; CHECK: switch
define i32 @inherits(i32 %x) {
  %chosen = call i32 @forbidden(i32 %x)
  ret i32 %chosen
}
