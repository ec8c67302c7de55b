// A stage's share of a job's progress.
#pragma once

#include "base/error.h"
#include "cairn/cook/progress.h"

typedef struct Stage {
    cn_progress progress;
    float start, end; // Of the whole job.
    cn_error *error;
} Stage;

static inline Stage whole_job(cn_progress progress, cn_error *error) { return (Stage){progress, 0, 1, error}; }

static inline float stage_point(Stage stage, float part) { return stage.start + part * (stage.end - stage.start); }

static inline Stage stage_within(Stage stage, float start, float end) {
    return (Stage){stage.progress, stage_point(stage, start), stage_point(stage, end), stage.error};
}

// The game's function may have changed the floating-point mode, so the caller's is set again after it.
cn_status stage_report(Stage stage, float part) INTERNAL(stage_report);

// A long loop calls this each time round.
static inline cn_status report_now_and_then(Stage stage, uint32_t done, uint32_t count) {
    return done % 8192 == 0 ? stage_report(stage, (float)done / (float)count) : CN_OK;
}
