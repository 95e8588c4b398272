#include "render/render.h"

#include "base/array.h"
#include "base/error.h"
#include "base/memory.h"
#include "formats/output.h"
#include "mesh/join.h"
#include "render/paint.h"

// The plain floor shows blotches sooner than clay does, and has less fine detail.
static const probe_effort EFFORTS[][2] = {
    [RENDER_PREVIEW] = {[PROBES_ON_CLAY] = {.rays = 16, .spacing = 2, .most = 6e5},
                        [PROBES_ON_FLOOR] = {.rays = 48, .spacing = 4, .most = 1e5}},
    [RENDER_FINAL] = {[PROBES_ON_CLAY] = {.rays = 64, .bounces = true, .spacing = 1, .most = 21e5},
                      [PROBES_ON_FLOOR] = {.rays = 96, .bounces = true, .spacing = 2, .most = 4e5}},
};

typedef struct shoot {
    stage stage;
    camera camera;
    probes on_clay, on_floor;
} shoot;

render_settings render_defaults(void) {
    const double degree = GLAISE_PI / 180;
    return (render_settings){1280, 960, RENDER_PREVIEW, 35 * degree, 24 * degree, false};
}

static glaise_status check_settings(const render_settings *settings, glaise_error *error) {
    if (settings->width < 1 || settings->height < 1 || settings->width > RENDER_MAX_SIDE ||
        settings->height > RENDER_MAX_SIDE) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT,
                    "a picture cannot be %dx%d: each side must be from 1 to %d pixels",
                    settings->width, settings->height, RENDER_MAX_SIDE);
    }
    if (settings->quality != RENDER_PREVIEW && settings->quality != RENDER_FINAL) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "the quality must be preview or final");
    }
    if (!isfinite(settings->azimuth) || !isfinite(settings->elevation)) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "the camera's angles must be finite numbers");
    }
    return GLAISE_OK;
}

static glaise_status check_mesh(const glaise_mesh *mesh, glaise_error *error) {
    if (glaise_mesh_triangle_count(mesh) == 0) {
        return FAIL(error, GLAISE_ERROR_DATA,
                    "there is no clay to draw: add some, or use a smaller cell if it is very thin");
    }
    if (!glaise_mesh_normals(mesh)) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "only a mesh with normals can be drawn");
    }
    return GLAISE_OK;
}

memory_need render_memory(const render_settings *settings) {
    memory_need need = {3.0 * settings->width * settings->height, stage_memory_per_triangle()};
    for (probe_layer layer = PROBES_ON_CLAY; layer <= PROBES_ON_FLOOR; layer++) {
        probes plan = probes_plan(layer, &EFFORTS[settings->quality][layer], settings);
        need.fixed += probes_memory(&plan);
    }
    return need;
}

static glaise_status run_shoot(shoot *s, glaise_context *context, const glaise_mesh *mesh,
                               const render_settings *settings, const glaise_monitor *monitor,
                               render_picture *picture, glaise_error *error) {
    const probe_effort *efforts = EFFORTS[settings->quality];
    s->on_clay = probes_plan(PROBES_ON_CLAY, &efforts[PROBES_ON_CLAY], settings);
    s->on_floor = probes_plan(PROBES_ON_FLOOR, &efforts[PROBES_ON_FLOOR], settings);
    size_t pixels = (size_t)settings->width * (size_t)settings->height;
    double bytes = memory_for(render_memory(settings), glaise_mesh_triangle_count(mesh));
    TRY(memory_check(context, bytes, "drawing the picture", error));
    *picture = (render_picture){settings->width, settings->height, array_allocate(pixels, 3)};
    if (!picture->pixels) {
        return fail_memory(error);
    }
    TRY(stage_open(&s->stage, mesh, error));
    s->camera = camera_frame(&s->stage, settings);
    if (s->camera.eye.y <= s->stage.floor) {
        s->stage.floor = -INFINITY; // it would keep all light from the underside
    }
    TRY(probes_measure(&s->on_clay, context, &s->stage, &s->camera, monitor, error));
    TRY(probes_measure(&s->on_floor, context, &s->stage, &s->camera, monitor, error));
    return paint_picture(context, &s->on_clay, &s->on_floor, picture, monitor, error);
}

glaise_status render_mesh(glaise_context *context, const glaise_mesh *mesh,
                          const render_settings *settings, const glaise_monitor *monitor,
                          render_picture *picture, glaise_error *error) {
    *picture = (render_picture){0};
    TRY(check_settings(settings, error));
    TRY(check_mesh(mesh, error));
    shoot s = {0};
    glaise_status status = run_shoot(&s, context, mesh, settings, monitor, picture, error);
    probes_free(&s.on_clay);
    probes_free(&s.on_floor);
    stage_close(&s.stage);
    if (status != GLAISE_OK) {
        free(picture->pixels);
        *picture = (render_picture){0};
    }
    return status;
}

static glaise_status hand_mesh(glaise_context *context, const glaise_hand_pose *pose,
                               glaise_mesh **mesh, glaise_error *error) {
    glaise_skin *skin;
    TRY(glaise_skin_create(context, pose->side, pose->size, &skin, error));
    glaise_status status = glaise_skin_pose(skin, pose, mesh, error);
    glaise_skin_destroy(skin);
    return status;
}

static glaise_status scene_mesh(glaise_context *context, const glaise_document *document,
                                const render_settings *settings, const glaise_monitor *monitor,
                                glaise_mesh **mesh, glaise_error *error) {
    glaise_mesh *parts[3] = {0};
    size_t count = 1;
    glaise_status status = glaise_document_mesh(document, monitor, &parts[0], error);
    for (glaise_side side = GLAISE_RIGHT; side <= GLAISE_LEFT && status == GLAISE_OK; side++) {
        const glaise_hand_pose *pose = glaise_document_hand(document, side);
        if (pose && !settings->no_hands) {
            status = hand_mesh(context, pose, &parts[count++], error);
        }
    }
    if (count == 1) {
        *mesh = parts[0];
        return status;
    }
    if (status == GLAISE_OK) {
        status = mesh_join(parts, count, mesh, error);
    }
    for (size_t i = 0; i < count; i++) {
        glaise_mesh_destroy(parts[i]);
    }
    return status;
}

glaise_status render_still(glaise_context *context, const glaise_document *document,
                           const render_settings *settings, const char *path,
                           const glaise_monitor *monitor, glaise_error *error) {
    TRY(check_settings(settings, error));
    TRY(output_check(path, error));
    glaise_mesh *mesh;
    TRY(scene_mesh(context, document, settings, monitor, &mesh, error));
    render_picture picture;
    glaise_status status = render_mesh(context, mesh, settings, monitor, &picture, error);
    glaise_mesh_destroy(mesh);
    if (status == GLAISE_OK) {
        status = render_write_png(&picture, path, error);
    }
    free(picture.pixels);
    return status;
}
