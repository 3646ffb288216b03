// A program for minic.c. It is also C.
int printf(char *format, ...);

char composite[100];

int length(char *text) {
  int n = 0;
  while (text[n]) n = n + 1;
  return n;
}

int main() {
  char *title = "primes";
  char reversed[16];
  for (int i = 0; i < length(title); i = i + 1) reversed[i] = title[length(title) - 1 - i];
  reversed[length(title)] = 0;

  int count = 0;
  for (int n = 2; n < 100; n = n + 1) {
    if (!composite[n]) count = count + 1;
    for (int multiple = n * n; multiple < 100 && !composite[n]; multiple = multiple + n)
      composite[multiple] = 1;
  }
  printf("%d %s (%s)\n", count, title, reversed);
  return 0;
}
