// Joints as bytes.
#pragma once

#include "base/bytes.h"
#include "world/world.h"

// A checked definition, points and all. One that is read has them in `points`, and its name in the reader's bytes.
void write_joint_def(Writer *writer, const JointDef *def) PER_DIMENSION(write_joint_def);
cn_status read_joint_def(World *world, Reader *reader, Buffer *points, JointDef *def) PER_DIMENSION(read_joint_def);

// A save's joints, their free slots and the last step's breaks. They follow the bodies.
void write_joints(World *world, Writer *writer) PER_DIMENSION(write_joints);
cn_status read_joints(World *world, Reader *records) PER_DIMENSION(read_joints);
