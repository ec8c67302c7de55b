// Writes numbers with the fewest digits that read back as the same float or double.
#pragma once

enum { NUMBER_SIZE = 32 };

// Each writes at most NUMBER_SIZE bytes of JSON, with no closing zero, and returns their end. What is not finite is
// written as null. The C library's locale must be "C".
char *write_float(char *text, float number);
char *write_double(char *text, double number);
