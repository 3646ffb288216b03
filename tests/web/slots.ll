declare void @may_throw(i32)
declare i32 @personality(...)

define i32 @"pick</script>"(i32 %n) personality ptr @personality {
entry:
  %slot = alloca i32
  store i32 0, ptr %slot
  switch i32 %n, label %done [
    i32 1, label %one
    i32 2, label %"two <b>"
  ]
one:
  store i32 10, ptr %slot
  br label %done
"two <b>":
  %"x y" = add i32 %n, 5
  invoke void @may_throw(i32 %"x y") to label %done unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %caught
done:
  %result = load i32, ptr %slot
  ret i32 %result
}
