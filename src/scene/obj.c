// The OBJ parser. It makes one pass for vertices and one for faces, since a face may come before its vertices.
#include "scene/obj.h"

#include "base/maths.h"
#include "scene/decimal.h"
#include "scene/polygon.h"
#include "scene/text.h"

// The statements of the format that do not describe a surface.
static const char *const ignored_statements[] = {
    "vt",         "vn",        "vp",   "g",      "o",     "s",        "mg",       "mtllib", "usemap",
    "maplib",     "l",         "p",    "lod",    "bevel", "c_interp", "d_interp", "ctech",  "stech",
    "shadow_obj", "trace_obj", "bmat", "cstype", "curv2", "deg",      "step",     "curv",   "parm",
    "trim",       "hole",      "scrv", "sp",     "end",   "con",      "vc"};

typedef struct Scanner {
    const Source *source;
    const char *next, *end;
    const char *line_start;
    uint32_t line;
    const char *word, *word_end; // The last word taken, which is where an error points.
} Scanner;

typedef struct Parser {
    Memory *memory;
    Model *model;
    bool with_faces;
    Scanner scanner;
    List face; // uint32_t: its vertices.
    Buffer scratch;
} Parser;

#define REFUSE_WORD(scanner, format, ...)                                           \
    REFUSE((scanner)->source, NULL, "line %u, column %u: " format, (scanner)->line, \
           (uint32_t)((scanner)->word - (scanner)->line_start) + 1, __VA_ARGS__)

// The arguments of a "%.*s" that shows the last word.
#define SHOW_WORD(scanner) (int)uint_min((uint32_t)((scanner)->word_end - (scanner)->word), 40), (scanner)->word

static bool is_line_end(char c) { return c == '\n' || c == '\r'; }

// Other control characters count as spaces: old tools leave form feeds, zeros and end-of-file marks.
static bool is_space(char c) { return (uint8_t)c <= ' ' && !is_line_end(c); }

// Whether a backslash here joins the next line to this one.
static bool is_continuation(const char *at, const char *end) {
    if (*at != '\\')
        return false;
    do
        ++at;
    while (at < end && is_space(*at));
    return at == end || is_line_end(*at);
}

static void start_next_line(Scanner *scanner) {
    const char *at = scanner->next, *end = scanner->end;
    while (at < end && !is_line_end(*at))
        ++at;
    if (at < end)
        at += at[0] == '\r' && at + 1 < end && at[1] == '\n' ? 2 : 1;
    scanner->next = scanner->line_start = at;
    ++scanner->line;
}

// Returns false at the end of the statement.
static bool take_word(Scanner *scanner) {
    const char *end = scanner->end;
    while (scanner->next < end && (is_space(*scanner->next) || is_continuation(scanner->next, end))) {
        if (*scanner->next == '\\')
            start_next_line(scanner);
        else
            ++scanner->next;
    }
    const char *at = scanner->word = scanner->next;
    while (at < end && (uint8_t)*at > ' ' && *at != '#' && !is_continuation(at, end))
        ++at;
    scanner->next = scanner->word_end = at;
    return at > scanner->word;
}

// Passes what is left of this statement, and takes the keyword of the next. Returns false at the end of the file.
static bool take_keyword(Scanner *scanner) {
    if (!scanner->word && take_word(scanner))
        return true;
    while (take_word(scanner))
        continue;
    while (scanner->next < scanner->end) {
        start_next_line(scanner);
        if (take_word(scanner))
            return true;
    }
    return false;
}

static bool word_is(const Scanner *scanner, const char *text) {
    size_t length = strlen(text);
    return (size_t)(scanner->word_end - scanner->word) == length && memcmp(scanner->word, text, length) == 0;
}

static bool word_is_ascii(const Scanner *scanner) {
    for (const char *at = scanner->word; at < scanner->word_end; ++at)
        if ((uint8_t)*at > '~')
            return false;
    return true;
}

static bool word_is_ignored(const Scanner *scanner) {
    for (size_t i = 0; i < COUNT_OF(ignored_statements); ++i)
        if (word_is(scanner, ignored_statements[i]))
            return true;
    return false;
}

// A weight or a colour may follow the three coordinates.
static cn_status read_vertex(Parser *parser) {
    Scanner *scanner = &parser->scanner;
    ModelVertex vertex;
    uint32_t count = 0;
    for (; take_word(scanner); ++count) {
        double number;
        if (!parse_decimal(scanner->word, scanner->word_end, &number) || !(double_abs(number) <= FLT_MAX)) {
            bool has_comma = memchr(scanner->word, ',', (size_t)(scanner->word_end - scanner->word)) != NULL;
            return REFUSE_WORD(scanner, "\"%.*s\" is not a finite number%s", SHOW_WORD(scanner),
                               has_comma ? "; OBJ takes decimal points, and spaces between numbers" : "");
        }
        if (count < 3)
            vertex.axes[count] = (float)number;
    }
    if (count < 3)
        return REFUSE_WORD(scanner, "a vertex needs 3 coordinates; this one has %u", count);
    if (!list_add(parser->memory, &parser->model->vertices, &vertex, sizeof vertex))
        return REFUSE_MEMORY(scanner->source);
    return CN_OK;
}

// A corner is v, v/vt, v//vn or v/vt/vn. It counts from one or, if negative, back from the last vertex so far.
static cn_status read_corner(const Scanner *scanner, uint32_t so_far, uint32_t total, uint32_t *vertex) {
    bool backwards = *scanner->word == '-';
    const char *digits = scanner->word + (backwards || *scanner->word == '+'), *at = digits;
    uint64_t number = 0;
    for (; at < scanner->word_end && *at >= '0' && *at <= '9'; ++at)
        number = number <= UINT32_MAX ? 10 * number + (uint64_t)(*at - '0') : number;
    if (at == digits || (at < scanner->word_end && *at != '/'))
        return REFUSE_WORD(scanner, "\"%.*s\" is not a vertex number", SHOW_WORD(scanner));
    if (number == 0 || number > (backwards ? so_far : total))
        return REFUSE_WORD(scanner, "\"%.*s\" names no vertex; there are %u%s", SHOW_WORD(scanner),
                           backwards ? so_far : total, backwards ? " before it" : ", numbered from 1");
    *vertex = (uint32_t)(backwards ? so_far - number : number - 1);
    return CN_OK;
}

static cn_status read_face(Parser *parser, uint32_t vertices_so_far) {
    Scanner *scanner = &parser->scanner;
    List *face = &parser->face;
    for (face->count = 0; take_word(scanner);) {
        uint32_t vertex;
        TRY(read_corner(scanner, vertices_so_far, parser->model->vertices.count, &vertex));
        if (!list_add(parser->memory, face, &vertex, sizeof vertex))
            return REFUSE_MEMORY(scanner->source);
    }
    if (face->count < 3 || face->count > MAX_FACE_CORNERS)
        return REFUSE_WORD(scanner, "a face needs 3 to %d corners; this one has %u", MAX_FACE_CORNERS, face->count);
    if (!add_face(parser->memory, &parser->scratch, parser->model, face->buffer.data, face->count))
        return REFUSE_MEMORY(scanner->source);
    return CN_OK;
}

// A name may have spaces and, as in 3ds Max's "Material #25", a hash. So only a hash before a space starts a comment.
static size_t take_name(Scanner *scanner) {
    if (!take_word(scanner))
        return 0;
    const char *at = scanner->word_end, *end = scanner->end;
    for (; at < end && !is_line_end(*at) && (*at != '#' || (at + 1 < end && (uint8_t)at[1] > ' ')); ++at)
        if (!is_space(*at))
            scanner->word_end = at + 1;
    scanner->next = at;
    return (size_t)(scanner->word_end - scanner->word);
}

static bool start_run(Parser *parser) {
    Model *model = parser->model;
    ModelRun run = {model->triangles.count, NONE, parser->scanner.line};
    size_t length = take_name(&parser->scanner);
    if (length > 0) {
        if (!buffer_reserve(parser->memory, &parser->scratch, length + 1, 1))
            return false;
        char *name = memcpy(parser->scratch.data, parser->scanner.word, length);
        name[length] = '\0';
        Names *names = &model->material_names;
        if (names_find(names, name) == NONE && !names_add(parser->memory, names, name))
            return false;
        run.material = names_find(names, name);
    }
    return list_add(parser->memory, &model->runs, &run, sizeof run);
}

static cn_status read_vertices(Parser *parser) {
    Scanner *scanner = &parser->scanner;
    while (take_keyword(scanner)) {
        if (word_is(scanner, "v"))
            TRY(read_vertex(parser));
        else if (word_is(scanner, "usemtl"))
            (void)take_name(scanner);
        else if (word_is(scanner, "surf"))
            return REFUSE_WORD(scanner, "%s", "free-form surfaces are not read; export the model as polygons");
        else if (!word_is_ascii(scanner))
            return REFUSE_WORD(scanner, "%s", "what is here is not an OBJ statement; the file may be binary");
        else if (!word_is(scanner, "f") && !word_is_ignored(scanner))
            return REFUSE_WORD(scanner, "\"%.*s\" is not an OBJ statement", SHOW_WORD(scanner));
    }
    return parser->model->vertices.count ? CN_OK : REFUSE(scanner->source, NULL, "has no vertices");
}

static cn_status read_faces(Parser *parser) {
    Scanner *scanner = &parser->scanner;
    for (uint32_t vertices_so_far = 0; take_keyword(scanner);) {
        if (word_is(scanner, "v"))
            ++vertices_so_far;
        else if (word_is(scanner, "f"))
            TRY(read_face(parser, vertices_so_far));
        else if (word_is(scanner, "usemtl") && !start_run(parser))
            return REFUSE_MEMORY(scanner->source);
    }
    return parser->model->triangles.count ? CN_OK : REFUSE(scanner->source, NULL, "has no faces");
}

static cn_status parse_obj(const Source *source, const char *text, size_t size, void *result) {
    Parser *parser = result;
    const Scanner start = {.source = source, .next = text, .end = text + size, .line_start = text, .line = 1};
    parser->scanner = start;
    TRY(read_vertices(parser));
    parser->scanner = start;
    return parser->with_faces ? read_faces(parser) : CN_OK;
}

cn_status read_obj(const Source *source, const cn_file_reader *reader, Memory *memory, bool with_faces, Model *model) {
    Parser parser = {.memory = memory, .model = model, .with_faces = with_faces};
    cn_status status = parse_text_file(source, reader, memory, parse_obj, &parser);
    buffer_release(memory, &parser.face.buffer);
    buffer_release(memory, &parser.scratch);
    return status;
}
