// Writes numbers with the fewest digits that read back as the same float or double.
#pragma once

#include <stddef.h>

enum { NUMBER_SIZE = 32 };

// Each writes at most NUMBER_SIZE bytes of JSON, with no closing zero, and returns their end. What is not finite is
// written as null. The C library's locale must be "C".
char *write_float(char *text, float number);
char *write_double(char *text, double number);

// These too return the end of what they write. The second writes `key` as it is, and then `size` bytes of floats or
// doubles: one number bare, and more as a list.
char *write_text(char *out, const char *text);
char *write_numbers(char *out, const char *key, const void *numbers, size_t size, size_t number_size);

// As write_numbers, on standard output.
enum { MOST_PRINTED_NUMBERS = 4 };
void print_numbers(const char *key, const void *numbers, size_t size, size_t number_size);
