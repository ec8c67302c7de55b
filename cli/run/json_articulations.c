// Prints a scene's articulations as JSON.
#include "number.h"
#include "run/state.h"
#include "words.h"
#include "world/articulations/values.h"

// Printing cannot fail for lack of memory, and only the part of this that is used is ever touched.
static double numbers[MAX_COORDINATES];

// `arrays` has `numbers` for the one to print.
static void print_array(const CN(world) * world, CN(articulation_id) id, const char *key, cn_coordinate_arrays arrays) {
    uint32_t count = 0;
    arrays.capacity = MAX_COORDINATES;
    (void)CN(articulation_read)(world, id, &arrays, &count);
    printf("%s[", key);
    for (uint32_t i = 0; i < count; ++i)
        print_numbers(i > 0 ? "," : "", &numbers[i], sizeof *numbers, sizeof *numbers);
    putchar(']');
}

void print_json_articulations(const CN(scene) * scene) {
    const CN(world) *world = CN(scene_world)(scene);
    cn_scene_info info = {0};
    (void)CN(scene_get_info)(scene, &info);
    if (info.articulation_count == 0)
        return;
    (void)fputs(",\"articulations\":[", stdout);
    const char *opening = "{";
    for (uint32_t i = 0; i < info.articulation_count; ++i) {
        CN(articulation_id) id;
        ArticulationDef def;
        if (CN(scene_get_articulation)(scene, i, &id) != CN_OK || CN(articulation_get)(world, id, &def) != CN_OK)
            continue;
        (void)fputs(opening, stdout);
        opening = ",{";
        if (def.name[0]) {
            print_json_text("\"id\":", def.name);
            putchar(',');
        }
        print_array(world, id, "\"positions\":", (cn_coordinate_arrays){.positions = numbers});
        print_array(world, id, ",\"velocities\":", (cn_coordinate_arrays){.velocities = numbers});
        print_array(world, id, ",\"targets\":", (cn_coordinate_arrays){.targets = numbers});
        print_array(world, id, ",\"forces\":", (cn_coordinate_arrays){.forces = numbers});
        putchar('}');
    }
    putchar(']');
}
