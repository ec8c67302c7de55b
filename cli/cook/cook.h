// `cairn cook`: an OBJ file to a cooked one.
#pragma once

#include "cairn/cook.h"
#include "options.h"

typedef enum Product { PRODUCT_MESH, PRODUCT_HULL, PRODUCT_HULLS, PRODUCT_COUNT } Product;

extern const char *const product_names[PRODUCT_COUNT];

typedef struct CookOptions {
    const char *input, *output;
    Product product;
    cn3_prepare_def prepare;
    cn3_decomposition_def decomposition; // A single hull takes its `max_vertices` too.
    bool is_2d;                          // The limits are then copied from that.
    bool usemtl, text, json, help;
} CookOptions;

// Takes the arguments from the command's name on. Explains any fault on standard error.
ExitStatus parse_cook_options(int count, char **arguments, CookOptions *options);

// What was read and made.
typedef struct Cooked {
    uint32_t vertex_count, triangle_count; // Of the input.
    cn3_geometry *geometry;                // One of these two is NULL.
    cn2_geometry *flat;
    cn3_prepare_report prepared;
    cn3_decomposition_report decomposed; // In 2D, its volumes are areas.
    float shortfall;
    size_t size;
} Cooked;

// Makes the 2D product of a model's shadow on the plane of x and y.
cn_status cook_flat(const CookOptions *options, const cn3_decomposition_def *model, Cooked *cooked, cn_error *error);

// A hull or a compound of hulls as a scene spells it. The caller frees it. NULL if there is no memory.
char *spell_cooked(const Cooked *cooked, size_t *size);

void print_cooked(const CookOptions *options, const Cooked *cooked);

// After an interruption it ends the program by that signal.
ExitStatus run_cook(const CookOptions *options);
