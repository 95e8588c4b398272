#include "render/stage.h"

#include "base/array.h"
#include "base/error.h"
#include "mesh/colour.h"
#include "mesh/mesh.h"

// CAST calls one of Embree's ray queries, whose last arguments differ between its versions.
#if GLAISE_EMBREE >= 4
#include <embree4/rtcore.h>
#define CAST(function, query, ...) function(__VA_ARGS__, query, NULL)
#else
#include <embree3/rtcore.h>
#define CAST(function, query, ...)                                                                 \
    do {                                                                                           \
        struct RTCIntersectContext context;                                                        \
        rtcInitIntersectContext(&context);                                                         \
        function(__VA_ARGS__, &context, query);                                                    \
    } while (0)
#endif

// As a share of the typical edge. Less lets facets shadow their neighbours at the terminator.
static const double LIFT_PER_EDGE = 0.25;
// Clears the rounding of floats in the unit ball.
static const double LEAST_LIFT = 1e-5;
// Embree's hierarchy and its copy of the triangles, with the peak while building.
static const double BYTES_PER_TRIANGLE = 128;

double stage_memory_per_triangle(void) {
    return BYTES_PER_TRIANGLE;
}

static void fit_in_unit_ball(stage *s, float *positions) {
    const glaise_mesh *mesh = s->mesh;
    glaise_bounds bounds = glaise_mesh_bounds(mesh);
    glaise_vec3 centre = glaise_vec3_lerp(bounds.min, bounds.max, 0.5);
    double radius = 0;
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        double distance = glaise_vec3_distance(mesh_vertex(mesh, v), centre);
        radius = distance > radius ? distance : radius;
    }
    double scale = 1 / radius;
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        glaise_vec3 p = glaise_vec3_scale(glaise_vec3_sub(mesh_vertex(mesh, v), centre), scale);
        positions[3 * v] = (float)p.x;
        positions[3 * v + 1] = (float)p.y;
        positions[3 * v + 2] = (float)p.z;
    }
    double edge = sqrt(2 * glaise_mesh_area(mesh) / (double)mesh->triangle_count);
    s->positions = positions;
    s->lift = LEAST_LIFT + LIFT_PER_EDGE * edge * scale;
    // Just under the clay, so that rays from the floor start outside a flat base.
    s->floor = (bounds.min.y - centre.y) * scale - LEAST_LIFT;
}

static void add_clay(stage *s) {
    RTCGeometry geometry = rtcNewGeometry(s->device, RTC_GEOMETRY_TYPE_TRIANGLE);
    if (!geometry) {
        return;
    }
    float *positions =
        rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                3 * sizeof(float), s->mesh->vertex_count);
    if (positions) {
        fit_in_unit_ball(s, positions);
        rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                   s->mesh->indices, 0, 3 * sizeof(uint32_t),
                                   s->mesh->triangle_count);
        rtcSetGeometryBuildQuality(geometry, RTC_BUILD_QUALITY_LOW);
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(s->scene, geometry);
    }
    rtcReleaseGeometry(geometry);
}

// Under the full light, a brighter surface than this would burn out and lose its form.
static const double BRIGHT_KNEE = 0.55, BRIGHT_SLOPE = 0.35;

static void make_linear(const float colour[3], float linear[3]) {
    double channels[3];
    double most = 0;
    for (int i = 0; i < 3; i++) {
        channels[i] = colour_to_linear(colour[i]);
        most = fmax(most, channels[i]);
    }
    double dimming =
        most > BRIGHT_KNEE ? BRIGHT_SLOPE + (1 - BRIGHT_SLOPE) * BRIGHT_KNEE / most : 1;
    for (int i = 0; i < 3; i++) {
        linear[i] = (float)(channels[i] * dimming);
    }
}

static bool take_colours(stage *s) {
    const glaise_mesh *mesh = s->mesh;
    s->plain = colour_in_linear(PLAIN_COLOUR);
    s->mean_colour = s->plain;
    s->colours = mesh->colours ? array_allocate(mesh->vertex_count, 3 * sizeof(float)) : NULL;
    if (!s->colours) {
        return !mesh->colours;
    }
    glaise_vec3 sum = {0, 0, 0};
    for (size_t i = 0; i < 3 * mesh->vertex_count; i += 3) {
        float *linear = s->colours + i;
        make_linear(mesh->colours + i, linear);
        sum = glaise_vec3_add(sum, (glaise_vec3){linear[0], linear[1], linear[2]});
    }
    s->mean_colour = glaise_vec3_scale(sum, 1 / (double)mesh->vertex_count);
    return true;
}

glaise_status stage_open(stage *s, const glaise_mesh *mesh, glaise_error *error) {
    // One thread builds one tree, so a ray along an edge always picks the same triangle.
    *s = (stage){.mesh = mesh, .device = rtcNewDevice("threads=1")};
    s->scene = s->device ? rtcNewScene(s->device) : NULL;
    if (s->scene) {
        // Without this flag rays slip between triangles, and leave specks.
        rtcSetSceneFlags(s->scene, RTC_SCENE_FLAG_ROBUST);
        rtcSetSceneBuildQuality(s->scene, RTC_BUILD_QUALITY_LOW);
        add_clay(s);
        rtcCommitScene(s->scene);
    }
    enum RTCError code = rtcGetDeviceError(s->device);
    if (code == RTC_ERROR_OUT_OF_MEMORY || !take_colours(s)) {
        return fail_memory(error);
    }
    if (code != RTC_ERROR_NONE || !s->positions) {
        return FAIL(error, GLAISE_ERROR_LIMIT,
                    "the ray tracer, Embree, could not start on this machine (its error %d)",
                    (int)code);
    }
    return GLAISE_OK;
}

void stage_close(stage *s) {
    free(s->colours);
    if (s->scene) {
        rtcReleaseScene(s->scene);
    }
    if (s->device) {
        rtcReleaseDevice(s->device);
    }
}

// Most rays from the eye and the floor miss by far, and this is cheaper than asking Embree.
static bool misses_unit_ball(const ray *r) {
    double outside = glaise_vec3_dot(r->origin, r->origin) - 1;
    double along = glaise_vec3_dot(r->origin, r->direction);
    return outside > 0 && (along > 0 || along * along < outside);
}

static struct RTCRay embree_ray(const ray *r) {
    return (struct RTCRay){
        .org_x = (float)r->origin.x,
        .org_y = (float)r->origin.y,
        .org_z = (float)r->origin.z,
        .dir_x = (float)r->direction.x,
        .dir_y = (float)r->direction.y,
        .dir_z = (float)r->direction.z,
        .tfar = INFINITY,
        .mask = UINT32_MAX,
    };
}

static glaise_vec3 interpolate(const glaise_mesh *mesh, const float *values,
                               const struct RTCHit *hit) {
    const double weights[3] = {1 - hit->u - hit->v, hit->u, hit->v};
    glaise_vec3 sum = {0, 0, 0};
    for (size_t corner = 0; corner < 3; corner++) {
        const float *n = values + 3 * (size_t)mesh->indices[3 * (size_t)hit->primID + corner];
        sum = glaise_vec3_add(sum,
                              glaise_vec3_scale((glaise_vec3){n[0], n[1], n[2]}, weights[corner]));
    }
    return sum;
}

static glaise_vec3 point_along(const ray *r, double distance) {
    return glaise_vec3_add(r->origin, glaise_vec3_scale(r->direction, distance));
}

bool stage_hit_clay(const stage *s, const ray *r, spot *hit) {
    if (misses_unit_ball(r)) {
        return false;
    }
    struct RTCRayHit query = {.ray = embree_ray(r), .hit.geomID = RTC_INVALID_GEOMETRY_ID};
    CAST(rtcIntersect1, &query, s->scene);
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) {
        return false;
    }
    *hit = (spot){point_along(r, query.ray.tfar),
                  glaise_vec3_normalize(interpolate(s->mesh, s->mesh->normals, &query.hit)),
                  s->colours ? interpolate(s->mesh, s->colours, &query.hit) : s->plain};
    return true;
}

bool stage_clay_blocks(const stage *s, const ray *r) {
    if (misses_unit_ball(r)) {
        return false;
    }
    struct RTCRay query = embree_ray(r);
    CAST(rtcOccluded1, &query, s->scene);
    return query.tfar < 0;
}

unsigned stage_clay_blocks_bundle(const stage *s, glaise_vec3 origin,
                                  const glaise_vec3 *directions) {
    _Alignas(32) int active[STAGE_BUNDLE];
    struct RTCRay8 query = {0};
    bool any = false;
    for (int i = 0; i < STAGE_BUNDLE; i++) {
        active[i] = misses_unit_ball(&(ray){origin, directions[i]}) ? 0 : -1;
        any = any || active[i];
        query.org_x[i] = (float)origin.x;
        query.org_y[i] = (float)origin.y;
        query.org_z[i] = (float)origin.z;
        query.dir_x[i] = (float)directions[i].x;
        query.dir_y[i] = (float)directions[i].y;
        query.dir_z[i] = (float)directions[i].z;
        query.tfar[i] = INFINITY;
        query.mask[i] = UINT32_MAX;
    }
    if (!any) {
        return 0;
    }
    CAST(rtcOccluded8, &query, active, s->scene);
    unsigned blocked = 0;
    for (int i = 0; i < STAGE_BUNDLE; i++) {
        blocked |= query.tfar[i] < 0 ? 1U << i : 0;
    }
    return blocked;
}

bool stage_hit_floor(const stage *s, const ray *r, spot *hit) {
    // Flatter rays land so far away that the floor there is plain backdrop.
    const double least_slope = 1e-3;
    double height = r->origin.y - s->floor;
    if (height < 0 || isinf(height) || r->direction.y > -least_slope) {
        return false;
    }
    *hit = (spot){point_along(r, height / -r->direction.y), {0, 1, 0}, {1, 1, 1}};
    hit->point.y = s->floor;
    return true;
}

glaise_vec3 stage_above(const stage *s, const spot *at) {
    if (at->point.y <= s->floor) {
        return at->point;
    }
    glaise_vec3 above = glaise_vec3_add(at->point, glaise_vec3_scale(at->normal, s->lift));
    above.y = above.y > s->floor ? above.y : s->floor;
    return above;
}
