// Progress as one line that is rewritten on a terminal, and as occasional lines in a log.
#include "progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

double seconds_now(void) {
    struct timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

Progress progress_start(uint64_t total) {
    double now = seconds_now();
    return (Progress){.total = total, .start = now, .next_report = now + 1, .on_terminal = isatty(STDERR_FILENO)};
}

void progress_report(Progress *progress, uint64_t done) {
    double now = seconds_now();
    if (now < progress->next_report || done == 0)
        return;
    progress_clear(progress);
    double share = (double)done / (double)progress->total;
    (void)fprintf(stderr, "step %" PRIu64 " of %" PRIu64 " (%.0f%%), about %.0f s left%s", done, progress->total,
                  100 * share, (now - progress->start) * (1 / share - 1), progress->on_terminal ? "" : "\n");
    progress->line_open = progress->on_terminal;
    progress->next_report = now + (progress->on_terminal ? 0.25 : 3);
}

void progress_clear(Progress *progress) {
    if (progress->line_open)
        (void)fputs("\r\033[K", stderr);
    progress->line_open = false;
}
