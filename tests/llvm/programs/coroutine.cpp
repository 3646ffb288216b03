// A generator. The front end's own output has coroutines that are not yet split.
#include <coroutine>
#include <cstdio>

struct Numbers {
  struct promise_type {
    long value;
    Numbers get_return_object() {
      return {std::coroutine_handle<promise_type>::from_promise(*this)};
    }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(long given) { return value = given, std::suspend_always(); }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> handle;
};

static Numbers fibonacci(int count) {
  for (long a = 0, b = 1; count--; b += a, a = b - a) co_yield a;
}

int main() {
  Numbers numbers = fibonacci(12);
  while (numbers.handle.resume(), !numbers.handle.done())
    std::printf("%ld\n", numbers.handle.promise().value);
  numbers.handle.destroy();
}
