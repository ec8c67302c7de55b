// Reads the vertices, faces and material names of a Wavefront OBJ file.
#pragma once

#include "scene/model.h"
#include "scene/report.h"

// Fills an empty model, which the caller releases in any case. Without `with_faces` they are passed over unread.
cn_status read_obj(const Source *source, const cn_file_reader *reader, Memory *memory, bool with_faces, Model *model)
    INTERNAL(read_obj);
