// Applies an edit of a joint, and keeps one as bytes.
#include "scene/loader/joint_edit.h"

#include "base/container.h"
#include "base/field_bytes.h"
#include "scene/report.h"

static cn_status find_end(const Scene *scene, const Source *source, const Place *place, uint32_t end,
                          CN(body_id) * id) {
    if (end == END_WORLD)
        *id = (CN(body_id)){0};
    if (end < END_FIRST_BODY)
        return CN_OK;
    uint32_t index = end - END_FIRST_BODY;
    if (CN(body_find)(scene->world, roster_id_key(&scene->bodies, index), id) == CN_OK)
        return CN_OK;
    return refuse_gone(source, place, &scene->bodies, index);
}

cn_status apply_joint_edit(const Scene *scene, const Source *source, const Place *place, const JointEdit *edit,
                           JointDef *def) {
    copy_selected(&joint_fields, edit->given, &edit->def, def);
    if (edit->point_count > 0) {
        def->points = ITEMS(Vec, scene->points) + edit->first_point;
        def->point_count = edit->point_count;
    }
    for (int side = 0; side < 2; ++side)
        TRY(find_end(scene, source, AT_KEY(place, end_key(side)), edit->ends[side],
                     side ? &def->body_b : &def->body_a));
    return CN_OK;
}

void write_joint_edit(const Scene *scene, const JointEdit *edit, Writer *writer) {
    write_fields(writer, &joint_fields, &edit->def, edit->given[0], OMIT_DEFAULTS);
    write_selection(writer, &joint_fields, edit->given);
    for (int side = 0; side < 2; ++side)
        write_number(writer, edit->ends[side]);
    for (uint32_t i = 0; i < edit->point_count; ++i)
        write_float_bits(writer, ITEMS(Vec, scene->points) + edit->first_point + i, DIMENSION);
}

cn_status read_joint_edit(Scene *scene, Reader *reader, Action *action, cn_error *error) {
    JointEdit edit = {.first_point = scene->points.count};
    fields_set_defaults(&joint_fields, &edit.def);
    TRY(read_fields(reader, &joint_fields, &edit.def, EDITED_JOINT_FIELDS, error));
    if (!read_selection(reader, &joint_fields, EDITED_JOINT_FIELDS, edit.given))
        return FAIL_MALFORMED(error, "an action sets a field that it cannot");
    for (int side = 0; side < 2; ++side) {
        uint64_t end = read_number(reader);
        if (end >= (uint64_t)END_FIRST_BODY + scene->bodies.ids.count)
            return FAIL_MALFORMED(error, "a joint's end names the wrong body");
        edit.ends[side] = (uint32_t)end;
    }
    for (; reader->left >= sizeof(Vec); ++edit.point_count) {
        Vec point;
        read_float_bits(reader, &point, DIMENSION);
        if (!list_add(&scene->memory, &scene->points, &point, sizeof point))
            return FAIL_MEMORY(error);
    }
    return keep_joint_edit(scene, &edit, action) ? CN_OK : FAIL_MEMORY(error);
}
