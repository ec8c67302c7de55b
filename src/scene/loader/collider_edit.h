// Applies the actions that change one of a body's colliders.
#pragma once

#include "scene/loader/scene.h"

// A material replaces a collider's own values, so a file that gives one of those as well would be ignored in silence.
cn_status refuse_replaced_fields(const Source *source, const Place *place, const ColliderDef *def, FieldSet given)
    PER_DIMENSION(refuse_replaced_fields);

// `place` is the verb's.
cn_status apply_to_collider(const Scene *scene, const Source *source, const Place *place, const Action *action,
                            CN(body_id) body) PER_DIMENSION(apply_to_collider);
