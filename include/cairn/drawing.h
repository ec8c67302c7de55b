// What drawing has in common in 2D and 3D.
#ifndef CAIRN_DRAWING_H
#define CAIRN_DRAWING_H

#include "common.h"

/// Bits of a drawing's `show`.
enum {
    CN_SHOW_SHAPES = 1,
    CN_SHOW_SENSORS = 2,
    CN_SHOW_GRIDS = 4, ///< On 3D shapes that are shown: the edges of facets that are not creases, and a plane's grid.
    CN_SHOW_BOUNDS = 8,
    CN_SHOW_CONTACTS = 16,
    CN_SHOW_JOINTS = 32,
    CN_SHOW_MASS_CENTRES = 64,
    CN_SHOW_DISABLED = 128, ///< The others then cover disabled bodies, and disabled and broken joints.
    CN_SHOW_SYSTEMS = 256,  ///< What systems have beside their bodies, such as wheels and water.
};

/// The name of bit number `bit`, such as "mass_centres"; NULL if there is none.
CN_API const char *cn_show_name(uint32_t bit);

/// What a line or a triangle is part of.
typedef enum cn_drawn_kind {
    CN_DRAWN_SOLID,   ///< A convex shape. Its triangles close it, and are counter-clockwise from outside.
    CN_DRAWN_SURFACE, ///< A shape that has two sides. A closed mesh's triangles are wound as a solid's are.
    CN_DRAWN_PLANE,
    CN_DRAWN_SENSOR, ///< Of any shape.
    CN_DRAWN_GRID,
    CN_DRAWN_BOUNDS,
    CN_DRAWN_CONTACT_POINT,
    CN_DRAWN_CONTACT_NORMAL, ///< From the point, the way that the body is pushed.
    CN_DRAWN_JOINT_ANCHOR,
    CN_DRAWN_JOINT_LINK, ///< From a body to its anchor, and between anchors: a rod, a rope or a spring.
    CN_DRAWN_JOINT_AXIS, ///< Where it is free to go, a path included, and how far it has turned.
    CN_DRAWN_JOINT_LIMIT,
    CN_DRAWN_MASS_CENTRE,
    CN_DRAWN_WATER,
    CN_DRAWN_WHEEL,
    CN_DRAWN_SECTION, ///< The outline of one that is resident in a stream.
} cn_drawn_kind;

/// The state of the body that it belongs to.
typedef enum cn_drawn_state {
    CN_DRAWN_STATIC,
    CN_DRAWN_KINEMATIC,
    CN_DRAWN_AWAKE,
    CN_DRAWN_SLEEPING, ///< Dynamic or kinematic.
    CN_DRAWN_DISABLED, ///< Or in a joint, that the joint is.
} cn_drawn_state;

/// In sRGB. An alpha of 255 is opaque.
typedef struct cn_colour {
    uint8_t red, green, blue, alpha;
} cn_colour;

/// The default colour of a kind in a state, for a legend. A shape's lines are darker, and a sensor's triangles fainter.
/// It is zero for any other values.
CN_API cn_colour cn_drawn_colour(cn_drawn_kind kind, cn_drawn_state state);

/// How many there are in all, whether or not they fitted.
typedef struct cn_draw_counts {
    uint64_t lines, triangles;
} cn_draw_counts;

#endif
