// Presses a groove into a ball, and saves it: press OUT.stl
#include <glaise/glaise.h>

#include <stdio.h>

static glaise_status sculpt(glaise_clay *clay, glaise_error *error) {
    glaise_shape ball = glaise_sphere((glaise_vec3){0, 0, 0}, 30);
    glaise_shape finger = glaise_sphere((glaise_vec3){0, 0, 0}, 6);
    glaise_path path = {(const glaise_vec3[]){{0, 40, 0}, {0, 30, 0}, {12, 27, 0}}, 3, NULL};
    glaise_stroke_def stroke = glaise_stroke_defaults();
    stroke.tools = &finger;
    stroke.tool_count = 1;
    glaise_status status = glaise_clay_add(clay, &ball, 0, NULL, error);
    return status ? status : glaise_clay_stroke(clay, &stroke, &path, NULL, error);
}

int main(int argc, char **argv) {
    glaise_context *context = NULL;
    glaise_clay *clay = NULL;
    glaise_mesh *mesh = NULL;
    glaise_error error;
    bool failed = glaise_context_create(NULL, &context, &error) ||
                  glaise_clay_create(context, NULL, &clay, &error) || sculpt(clay, &error) ||
                  glaise_clay_mesh(clay, NULL, &mesh, &error) ||
                  glaise_mesh_save(mesh, argc > 1 ? argv[1] : "ball.stl", NULL, &error);
    if (failed) {
        fprintf(stderr, "%s\n", error.message);
    }
    glaise_mesh_destroy(mesh);
    glaise_clay_destroy(clay);
    glaise_context_destroy(context);
    return failed;
}
