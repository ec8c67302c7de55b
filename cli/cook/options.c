// Parses and checks the flags of `cairn cook`.
#include "cook/cook.h"

#include "same_file.h"

#include <stdlib.h>
#include <string.h>

const char *const product_names[PRODUCT_COUNT] = {"mesh", "hull", "hulls"};

enum { MOST_HULLS = 256, LEAST_VERTICES = 3, MOST_VERTICES = 256 };
#define MOST_METRES 1e6

typedef enum FlagKind { SWITCH_ON, SWITCH_OFF, METRES, HULL_COUNT, VERTEX_COUNT } FlagKind;

typedef struct ProductFlag {
    const char *name;
    FlagKind kind;
    size_t offset;
    bool applies[PRODUCT_COUNT];
} ProductFlag;

#define AT(member) offsetof(CookOptions, member)
static const ProductFlag product_flags[] = {
    {"--weld", METRES, AT(prepare.weld_distance), {[PRODUCT_MESH] = true}},
    {"--flat", METRES, AT(prepare.flat_distance), {[PRODUCT_MESH] = true}},
    {"--keep-interior", SWITCH_OFF, AT(prepare.drop_interior), {[PRODUCT_MESH] = true}},
    {"--no-merge", SWITCH_OFF, AT(prepare.merge_coplanar), {[PRODUCT_MESH] = true}},
    {"--usemtl", SWITCH_ON, AT(usemtl), {[PRODUCT_MESH] = true}},
    {"--max-vertices", VERTEX_COUNT, AT(decomposition.max_vertices), {[PRODUCT_HULL] = true, [PRODUCT_HULLS] = true}},
    {"--2d", SWITCH_ON, AT(is_2d), {[PRODUCT_HULL] = true, [PRODUCT_HULLS] = true}},
    {"--text", SWITCH_ON, AT(text), {[PRODUCT_HULL] = true, [PRODUCT_HULLS] = true}},
    {"--max-hulls", HULL_COUNT, AT(decomposition.max_hulls), {[PRODUCT_HULLS] = true}},
    {"--max-error", METRES, AT(decomposition.max_error), {[PRODUCT_HULLS] = true}},
    {"--thickness", METRES, AT(decomposition.thickness), {[PRODUCT_HULLS] = true}},
    {"--hollow", SWITCH_ON, AT(decomposition.hollow), {[PRODUCT_HULLS] = true}},
};
enum { FLAG_COUNT = sizeof product_flags / sizeof product_flags[0] };

typedef struct Arguments {
    char **next, **end;
    bool is_given[FLAG_COUNT];
} Arguments;

// What follows an equals sign, or else the next argument, or else NULL.
static const char *take_value(const char *argument, Arguments *arguments) {
    const char *equals = strchr(argument, '=');
    return equals ? equals + 1 : arguments->next < arguments->end ? *arguments->next++ : NULL;
}

static ExitStatus parse_metres(const char *flag, const char *text, float *metres) {
    if (!text)
        return complain(EXIT_BAD_INPUT, "%s needs a distance", flag);
    char *end;
    double value = strtod(text, &end);
    if (end == text || *end || !(value >= 0 && value <= MOST_METRES))
        return complain(EXIT_BAD_INPUT, "%s is \"%s\"; must be a number of metres in [0, %.0f]", flag, text,
                        MOST_METRES);
    *metres = (float)value;
    return EXIT_DONE;
}

static ExitStatus parse_product_flag(const ProductFlag *flag, const char *argument, Arguments *arguments,
                                     void *target) {
    if (flag->kind == SWITCH_ON || flag->kind == SWITCH_OFF) {
        *(bool *)target = flag->kind == SWITCH_ON;
        return strchr(argument, '=') ? complain(EXIT_BAD_INPUT, "%s takes no value", flag->name) : EXIT_DONE;
    }
    const char *text = take_value(argument, arguments);
    if (flag->kind == METRES)
        return parse_metres(flag->name, text, target);
    uint64_t count;
    OR_EXIT(flag->kind == HULL_COUNT ? parse_count(flag->name, text, 1, MOST_HULLS, &count)
                                     : parse_count(flag->name, text, LEAST_VERTICES, MOST_VERTICES, &count));
    *(uint32_t *)target = (uint32_t)count;
    return EXIT_DONE;
}

static ExitStatus parse_product(const char *text, Product *product) {
    if (!text)
        return complain(EXIT_BAD_INPUT, "--as needs mesh, hull or hulls");
    for (*product = 0; *product < PRODUCT_COUNT; ++*product)
        if (strcmp(text, product_names[*product]) == 0)
            return EXIT_DONE;
    return complain(EXIT_BAD_INPUT, "--as is \"%s\"; must be mesh, hull or hulls", text);
}

static ExitStatus parse_argument(Arguments *arguments, CookOptions *options) {
    const char *argument = *arguments->next++;
    for (size_t i = 0; i < FLAG_COUNT; ++i) {
        if (is_flag(argument, product_flags[i].name)) {
            arguments->is_given[i] = true;
            return parse_product_flag(&product_flags[i], argument, arguments,
                                      (char *)options + product_flags[i].offset);
        }
    }
    if (is_flag(argument, "-o") || is_flag(argument, "--output"))
        return parse_path("-o", take_value(argument, arguments), &options->output);
    if (is_flag(argument, "--as"))
        return parse_product(take_value(argument, arguments), &options->product);
    if (strcmp(argument, "--json") == 0)
        options->json = true;
    else if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0)
        options->help = true;
    else if (argument[0] == '-')
        return complain(EXIT_BAD_INPUT, "%s is not a flag of cairn cook; see cairn --help", argument);
    else if (options->input)
        return complain(EXIT_BAD_INPUT, "cook takes one file, but has %s as well as %s; name the output with -o",
                        argument, options->input);
    else
        options->input = argument;
    return EXIT_DONE;
}

static ExitStatus check_together(const Arguments *arguments, const CookOptions *options) {
    if (!options->input || !options->output)
        return complain(EXIT_BAD_INPUT, "cook needs %s; see cairn --help",
                        options->input ? "-o FILE for its output" : "an OBJ file");
    for (size_t i = 0; i < FLAG_COUNT; ++i) {
        const bool *applies = product_flags[i].applies;
        if (arguments->is_given[i] && !applies[options->product])
            return complain(EXIT_BAD_INPUT, "%s needs --as %s", product_flags[i].name,
                            applies[PRODUCT_MESH]   ? "mesh"
                            : applies[PRODUCT_HULL] ? "hull or --as hulls"
                                                    : "hulls");
    }
    if (options->is_2d && options->decomposition.hollow)
        return complain(EXIT_BAD_INPUT, "--hollow has no meaning with --2d");
    if (!options->is_2d && options->decomposition.max_vertices == LEAST_VERTICES)
        return complain(EXIT_BAD_INPUT, "--max-vertices is 3; must be in [4, %d] without --2d", MOST_VERTICES);
    if (is_same_file(options->input, options->output))
        return complain(EXIT_BAD_INPUT, "-o would overwrite the input, %s", options->input);
    return EXIT_DONE;
}

ExitStatus parse_cook_options(int count, char **arguments, CookOptions *options) {
    *options = (CookOptions){
        .product = PRODUCT_COUNT, .prepare = cn3_prepare_defaults(), .decomposition = cn3_decomposition_defaults()};
    Arguments rest = {.next = arguments + 1, .end = arguments + count};
    while (rest.next < rest.end && !options->help)
        OR_EXIT(parse_argument(&rest, options));
    if (options->product == PRODUCT_COUNT)
        options->product = options->is_2d ? PRODUCT_HULLS : PRODUCT_MESH;
    return options->help ? EXIT_DONE : check_together(&rest, options);
}
