// What a scene adds to a save of its world: the order and ids of its objects, and the actions still to come.
#pragma once

#include "base/bytes.h"
#include "scene/loader/scene.h"

// Errors are recorded in the scene's world. The writer may have failed.
cn_status write_attachment(const Scene *scene, Writer *writer) PER_DIMENSION(write_attachment);

// Whether the bytes begin as a scene's attachment does. If not, they are a game's own.
bool is_scene_attachment(const void *bytes, size_t size) PER_DIMENSION(is_scene_attachment);

// Fills a scene that has only its world.
cn_status read_attachment(Scene *scene, const void *bytes, size_t size) PER_DIMENSION(read_attachment);
