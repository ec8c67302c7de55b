# Every page that uses the package downloads it, so only what a step, a query or a decomposition spends its time in is compiled for speed.
set(hot_patterns
    "world/kernels/"
    "world/contacts/(collide|commit|contact|refresh|sift)"
    "world/pairs/(pair|proxy|search)"
    "world/solver/(schedule|solve|foresight)\\.c"
    "world/events/contact_events"
    "geometry/(collide|forest|tree)"
    "geometry/2d/(touch|touch_faces)\\.c"
    "geometry/3d/touch/(axis|boxes|convex|core|cores|feature|mesh_contact|points|round|sieve|simplex|triangle|finds)\\.c"
    "cook/[23]d/decompose/"
    "base/(map|shelf|table|store)")
list(JOIN hot_patterns "|" hot_pattern)
file(GLOB_RECURSE hot_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.c)
list(FILTER hot_sources INCLUDE REGEX "/src/(${hot_pattern})")

# The kernels are compiled for one lane too, which only a body with very many contacts and the direct solver use.
set(is_wide "$<NOT:$<IN_LIST:SCALAR_LANES,$<TARGET_PROPERTY:COMPILE_DEFINITIONS>>>")
set_source_files_properties(${hot_sources} DIRECTORY ${PROJECT_SOURCE_DIR} PROPERTIES COMPILE_OPTIONS $<${is_wide}:-O2>)
