// Exceptions and classes. It includes no header, so that it compiles for any target.
extern "C" int printf(const char *, ...);

namespace {
struct Noisy {
  int id;
  explicit Noisy(int given) : id(given) {
    if (id == 13) throw "unlucky";
  }
  Noisy(const Noisy &other) : id(other.id + 100) {}
  ~Noisy() { printf("drop %d\n", id); }
};

struct Base {
  virtual int size() const { return 1; }
};
struct Left : virtual Base {
  int size() const override { return 2; }
};
struct Right : virtual Base {
  virtual int colour(int shade) { return shade + 3; }
};
struct Both : Left, Right {
  int colour(int shade) override { return shade + size(); }
};

int quiet(int x) { return x + 1; }
int by_value(Noisy noisy, int x) {
  if (x % 3 == 0) throw x;
  return noisy.id + x;
}

int nested(int x) {
  int progress = 0;
  try {
    Noisy outer(x);
    progress = quiet(progress);
    try {
      Noisy pair[] = {Noisy(x + 1), Noisy(x + 2)};
      progress += by_value(pair[0], x);
    } catch (int code) {
      progress += code;
      if (code > 5) throw;
    }
    progress *= 2;
  } catch (const char *) {
    progress = -progress;
  } catch (...) {
    progress += 1000;
  }
  return progress;
}
} // namespace

int main() {
  static Noisy lasting(0);
  for (int x = 2; x < 14; x++) printf("%d\n", nested(x));
  Both both;
  int (Right::*method)(int) = &Right::colour;
  printf("%d\n", [&](int shade) { return (both.*method)(shade); }(4));
}
