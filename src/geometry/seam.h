// Mends a patch that one piece of a surface has given as if it stood alone.
//
// A patch is false where a neighbour touches its piece and rises in front of its normal, since the two together have no
// such normal there. It is then turned to one that they do have, or left to the neighbour. Either is done only if the
// other shape is no deeper along the new normal than it has sunk into the neighbour, which is how a step is told from a
// seam, and why nothing can be let into the piece.
//
// Each neighbour is judged by itself, and their verdicts are combined in a way that their order cannot change.
#pragma once

#include "geometry/collide.h"
#include "geometry/convex.h"
#include "geometry/parts.h"

// Pieces that are within this part of the slop of touching, or of being level, count as flush.
#define FLUSH_SLOPS 0.2f

// A shape that is no more than this many slops into a piece may only be resting on it.
#define SUNK_SLOPS 2.0f

// Where seams cross, the face that one neighbour gives may be covered by another, so a turned patch is looked at again.
enum { SEAM_ROUNDS = DIMENSION };

typedef enum Cover {
    COVER_NONE,  // The other shape passes through it.
    COVER_FRAIL, // It holds the other shape, but may stop without notice, so no patch is left to it.
    COVER_SOLID,
} Cover;

// What a neighbour is to the other shape, given their patch in the seam's frame.
typedef Cover CoverJudge(void *context, const Patch *patch, float tolerance);

// From the least to the most trusted.
typedef enum TurnKind {
    TURN_NONE,
    TURN_TO_NEIGHBOUR, // The normal of the neighbour's own patch, which may be false too.
    TURN_POINTS,       // A face that the patch's points are clear of, though the rest of the shape is not.
    TURN_WITH_TIP,     // A face that the shape is wedged under, in the seam itself.
    TURN_TO_FACE,
} TurnKind;

// A normal in place of the patch's.
typedef struct Turn {
    TurnKind kind;
    float separation; // Of the other shape from the neighbour that gave it.
    Vec normal;
} Turn;

// All is in the frame of the approach's a, which has the piece.
typedef struct Seam {
    const Approach *approach;
    Patch patch;
    Part piece, other; // Both are convex. The other is where the patch's lead takes it.
    Part leaf;         // The other, or all of the surface that it is a facet of. This is what neighbours are met with.
    Vec feet[MAX_POINTS]; // The patch's points, on the piece.
    Bounds bounds;        // A neighbour that matters overlaps these.
    float level;          // How far the piece goes along the normal.
    float skin;           // How far apart the two rest.
    float tolerance;
    float resting_depth; // How far the other shape may be under level ground with no neighbour to show for it. Zero at
                         // first.
    float separation;    // Of the two parts, or FLT_MAX until it is needed.

    uint32_t shielded; // A bit for each point that a neighbour keeps the other shape from.
    Turn turn;
} Seam;

// Whether b is so well over a face of a box that no neighbour could matter. It spares most contacts the rest.
ALWAYS_INLINE bool is_far_from_seams(const Approach *approach, const Patch *patch) {
    const Shape *b = approach->b;
    if (approach->a->type != SHAPE_BOX || b->type >= SHAPE_FACET)
        return approach->a->type == SHAPE_PLANE;
    Vec centre = b->type == SHAPE_HULL ? transform_apply(approach->pose, vec_mul(shape_hull(b)->solid.centre, b->scale))
                                       : approach->pose.position;
    Vec room = vec_sub(approach->a->half_extents, vec_abs(vec_add(centre, patch->lead)));
    float least = SUNK_SLOPS * approach->slop;
    int square = 0, within = 0;
    UNROLLED(3)
    for (int axis = 0; axis < DIMENSION; ++axis) {
        if (float_abs(vec_axis(patch->normal, axis)) == 1)
            ++square;
        else
            within += vec_axis(room, axis) > least;
    }
    return square == 1 && within == DIMENSION - 1;
}

// Returns false if the patch is real whatever is beside it.
bool seam_open(Seam *seam, const Approach *approach, const Patch *patch) PER_DIMENSION(seam_open);

// Takes any shape, which moves by `drift` against the piece while b makes its motion. It may be the approach's own a.
void seam_meet(Seam *seam, const Shape *neighbour, Transform pose, Vec drift, CoverJudge *judge, void *context)
    PER_DIMENSION(seam_meet);

// Where both shapes have seams, one has to decide. This lets the patch's normal stand if it is certain to be that of
// the other's surface, or is that of one of its faces and in the way of no sliding.
void seam_defer(Seam *seam, bool is_certain) PER_DIMENSION(seam_defer);

// Returns whether it has changed the patch, which may then have no points. Without `may_shed` it keeps them all.
bool seam_close(const Seam *seam, bool may_shed, Patch *patch) PER_DIMENSION(seam_close);

// Whether a shape that goes on in a direction only slides onto the piece from a neighbour, and does not strike it.
bool seam_is_passed(const Seam *seam, Vec direction) PER_DIMENSION(seam_is_passed);
