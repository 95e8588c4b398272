#include "program.h"

#include "support/clay.h"

#include <png.h>

enum { WIDTH = 80, HEIGHT = 60 };

static void save_ball(const char *path, bool with_ball, bool with_hand) {
    glaise_document *document;
    CHECK_OK(glaise_document_create(test_context, &document, &test_error));
    glaise_clay *clay = make_ball(20);
    if (with_ball) {
        CHECK_OK(glaise_document_add_piece(document, "ball", clay, &test_error));
    }
    glaise_hand_pose pose = glaise_hand_rest(GLAISE_LEFT, 90);
    pose.wrist = (glaise_pose){{90, -20, 0}, glaise_quat_from_rotation_vector(VEC(1.5, 0, 0))};
    if (with_hand) {
        CHECK_OK(glaise_document_set_hand(document, &pose, &test_error));
    }
    CHECK_OK(glaise_document_save(document, path, NULL, NULL, &test_error));
    glaise_document_destroy(document);
    glaise_clay_destroy(clay);
}

// The mean of blue over red in the pixels that are not grey, in the left or right half.
static double paleness(const char *path, int half) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    uint8_t pixels[HEIGHT][WIDTH][3];
    REQUIRE(png_image_begin_read_from_file(&image, path) && image.width == WIDTH);
    REQUIRE(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    double sum = 0, count = 0;
    for (int i = 0; i < HEIGHT * WIDTH / 2; i++) {
        const uint8_t *pixel = pixels[i % HEIGHT][half * WIDTH / 2 + i / HEIGHT];
        double ratio = (double)pixel[2] / pixel[0];
        sum += ratio < 0.85 ? ratio : 0;
        count += ratio < 0.85;
    }
    CHECK_BELOW(100, count);
    return sum / count;
}

TEST(a_picture_frames_the_hand_beside_the_clay_and_paler_than_it) {
    save_ball("hand.glaise", true, true);
    CHECK_DONE(GLAISE("render", "hand.glaise", "-o", "a.png", "--image=80x60", "--view=0,0"));
    CHECK_BELOW(paleness("a.png", 0) + 0.1, paleness("a.png", 1));
}

TEST(meshes_and_no_hands_leave_the_hand_out) {
    save_ball("hand.glaise", true, true);
    save_ball("plain.glaise", true, false);
    CHECK_DONE(GLAISE("render", "hand.glaise", "-o", "a.png", "--image=80x60", "--no-hands"));
    CHECK_DONE(GLAISE("render", "plain.glaise", "-o", "b.png", "--image=80x60"));
    REQUIRE(workspace_same_bytes("a.png", "b.png"));
    CHECK_DONE(GLAISE("convert", "hand.glaise", "a.stl"));
    CHECK_DONE(GLAISE("convert", "plain.glaise", "b.stl"));
    REQUIRE(workspace_same_bytes("a.stl", "b.stl"));
}

TEST(a_hand_alone_can_be_drawn) {
    save_ball("hand.glaise", false, true);
    CHECK_DONE(GLAISE("render", "hand.glaise", "-o", "a.png", "--image=80x60", "--view=0,0"));
    CHECK_BELOW(0.6, paleness("a.png", 0));
    CHECK_EXIT(GLAISE("render", "hand.glaise", "-o", "b.png", "--no-hands"), 1, "no clay to draw");
}

TEST(resizing_a_document_drops_the_hands_which_would_not_fit_it) {
    save_ball("hand.glaise", true, true);
    save_ball("plain.glaise", true, false);
    CHECK_DONE(GLAISE("convert", "hand.glaise", "a.glaise", "--size=9"));
    CHECK_DONE(GLAISE("convert", "plain.glaise", "b.glaise", "--size=9"));
    REQUIRE(workspace_same_bytes("a.glaise", "b.glaise"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_WORKSPACE(a_picture_frames_the_hand_beside_the_clay_and_paler_than_it),
        IN_WORKSPACE(meshes_and_no_hands_leave_the_hand_out),
        IN_WORKSPACE(a_hand_alone_can_be_drawn),
        IN_WORKSPACE(resizing_a_document_drops_the_hands_which_would_not_fit_it),
    };
    return RUN_TESTS(tests);
}
