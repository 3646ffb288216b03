declare void @never()
define void @f(double %x, double %y) {
  %unordered = fcmp uno double %x, %y
  br i1 %unordered, label %out, label %again
again:
  %ordered = fcmp ord double %x, %y
  br i1 %ordered, label %out, label %dead
dead:
  call void @never()
  br label %out
out:
  ret void
}
