// Where the step calls the systems. kind.h says what each may do.
#pragma once

#include "world/step.h"

cn_status systems_vet(Step *step) PER_DIMENSION(systems_vet);
bool systems_would_aim(const World *world) PER_DIMENSION(systems_would_aim);
cn_status systems_aim(Step *step) PER_DIMENSION(systems_aim);
cn_status reserve_systems(Step *step) PER_DIMENSION(reserve_systems);
void systems_prepare(Step *step) PER_DIMENSION(systems_prepare);
void systems_move(Step *step) PER_DIMENSION(systems_move);
void systems_finish(Step *step) PER_DIMENSION(systems_finish);
