// The names and colours of what is drawn. The colours show on a light ground and on a dark one.
#include "base/drawing_style.h"

const char *const show_names[] = {"shapes", "sensors",      "grids",    "bounds",  "contacts",
                                  "joints", "mass_centres", "disabled", "systems", NULL};

const char *cn_show_name(uint32_t bit) { return bit < COUNT_OF(show_names) ? show_names[bit] : NULL; }

cn_colour cn_drawn_colour(cn_drawn_kind kind, cn_drawn_state state) {
    static const cn_colour of_states[] = {[CN_DRAWN_STATIC] = {190, 195, 190, 255},
                                          [CN_DRAWN_KINEMATIC] = {80, 190, 170, 255},
                                          [CN_DRAWN_AWAKE] = {245, 165, 75, 255},
                                          [CN_DRAWN_SLEEPING] = {125, 160, 215, 255},
                                          [CN_DRAWN_DISABLED] = {150, 150, 150, 110}};
    // Shapes have none of their own.
    static const cn_colour of_kinds[] = {
        [CN_DRAWN_SENSOR] = {225, 190, 20, 255},         [CN_DRAWN_GRID] = {90, 95, 100, 70},
        [CN_DRAWN_BOUNDS] = {205, 100, 205, 255},        [CN_DRAWN_CONTACT_POINT] = {220, 30, 40, 255},
        [CN_DRAWN_CONTACT_NORMAL] = {240, 80, 110, 255}, [CN_DRAWN_JOINT_ANCHOR] = {110, 50, 200, 255},
        [CN_DRAWN_JOINT_LINK] = {135, 90, 210, 255},     [CN_DRAWN_JOINT_AXIS] = {20, 145, 70, 255},
        [CN_DRAWN_JOINT_LIMIT] = {200, 50, 20, 255},     [CN_DRAWN_MASS_CENTRE] = {10, 110, 235, 255},
        [CN_DRAWN_WATER] = {60, 140, 220, 255},          [CN_DRAWN_WHEEL] = {85, 85, 95, 255},
        [CN_DRAWN_SECTION] = {170, 110, 40, 255}};
    if ((uint32_t)kind >= COUNT_OF(of_kinds) || (uint32_t)state >= COUNT_OF(of_states))
        return (cn_colour){0};
    // The ground is paler than what stands on it.
    if (kind == CN_DRAWN_PLANE && state == CN_DRAWN_STATIC)
        return (cn_colour){218, 216, 205, 255};
    return of_kinds[kind].alpha == 0 || state == CN_DRAWN_DISABLED ? of_states[state] : of_kinds[kind];
}
