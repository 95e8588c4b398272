// Brushes, stamps, symmetry and the wheel, as scripts use them.
#include "scripts.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>

// Gives `clay`, a slab with its top at 0.3, and height(x, z) above that.
#define SLAB                                                                                       \
    NEAR "local clay = glaise.clay{cell = 1}:add(glaise.box{center = {0, -4.7, 0}, size = {70, "   \
         "10, 40}}); "                                                                             \
         "local function height(x, z) return clay:pick{from = {x, 50, z}, direction = {0, -1, "    \
         "0}}.point.y - 0.3 end; "

#define PRINT(file)                                                                                \
    "clay:stroke{brush = 'stamp', stamp = " file                                                   \
    ", radius = 12, strength = 0.5, path = {{0, 0.3, 0}}}; "

// 8 x 8 pixels: each byte is `left` in the left half, and `right` in the right half. An alpha
// channel is the only one to vary if `in_alpha`, and is otherwise opaque.
static void write_png(int type, int depth, int interlace, int left, int right, bool in_alpha) {
    FILE *file = fopen("é stamp.png", "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    REQUIRE(file && info);
    png_init_io(png, file);
    png_set_IHDR(png, info, 8, 8, depth, type, interlace, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_color palette[256];
    for (int i = 0; i < 256; i++) {
        palette[i] = (png_color){(png_byte)i, (png_byte)i, (png_byte)i};
    }
    if (type == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, info, palette, 256);
    }
    png_set_gAMA(png, info, 0.45);
    png_write_info(png, info);
    size_t bytes = png_get_rowbytes(png, info);
    size_t channels = png_get_channels(png, info);
    png_byte row[64];
    for (size_t i = 0; i < bytes; i++) {
        bool is_alpha =
            type & PNG_COLOR_MASK_ALPHA && i * 8 / (size_t)depth % channels == channels - 1;
        row[i] = (png_byte)(is_alpha != in_alpha ? 255 * is_alpha : 2 * i < bytes ? left : right);
    }
    png_write_image(png, (png_bytep[]){row, row, row, row, row, row, row, row});
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    REQUIRE(fclose(file) == 0);
}

// 0x55 is a third in 2, 4, 8 and 16 bits alike.
TEST(every_kind_of_png_gives_the_same_stamp) {
    const struct {
        int type, depth;
        bool in_alpha;
    } kinds[] = {{PNG_COLOR_TYPE_GRAY, 2, false},  {PNG_COLOR_TYPE_GRAY, 8, false},
                 {PNG_COLOR_TYPE_GRAY, 16, false}, {PNG_COLOR_TYPE_PALETTE, 8, false},
                 {PNG_COLOR_TYPE_RGB, 8, false},   {PNG_COLOR_TYPE_RGB, 16, false},
                 {PNG_COLOR_TYPE_GA, 8, false},    {PNG_COLOR_TYPE_RGBA, 16, false},
                 {PNG_COLOR_TYPE_RGBA, 8, true}};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        write_png(kinds[i].type, kinds[i].depth, (int)i % 2, 0x55, 0xFF, kinds[i].in_alpha);
        CHECK_OK(run_lua(SLAB PRINT(
            "'é stamp.png'") "near(height(-6, 0), 0.5, 0.02); near(height(6, 0), 1.5, 0.02)"));
    }
    CHECK_OK(
        run_lua(SLAB PRINT("{{-1, -1, 1, 1}, {-1, -1, 1, 1}}") "near(height(-6, 0), -1.5, 0.03); "
                                                               "near(height(6, 9), 0, 0.01)"));
}

TEST(a_bad_stamp_is_refused_with_its_name) {
    CHECK_LUA_FAILS(SLAB PRINT("'none.png'"), "none.png: cannot be read");
    workspace_write("photo.png", "\xFF\xD8\xFF\xE0 a JPEG by another name");
    CHECK_LUA_FAILS(SLAB PRINT("'photo.png'"), "photo.png: this is not a PNG");
    write_png(PNG_COLOR_TYPE_GRAY, 8, 0, 0, 255, false);
    size_t size;
    char *bytes = workspace_read("é stamp.png", &size);
    for (size_t cut = 8; cut < size - 16; cut += 5) {
        workspace_write_bytes("cut.png", bytes, cut);
        CHECK_LUA_FAILS(BALL PRINT("'cut.png'"), "cut.png: byte");
    }
    free(bytes);
    CHECK_LUA_FAILS(BALL PRINT("{{0, 1}, {0}}"), "stamp[2] must have 2 heights");
    CHECK_LUA_FAILS(BALL PRINT("{{0, 255}}"), "stamp[1][2] must be a height from -1 to 1");
    CHECK_LUA_FAILS(BALL PRINT("nil"), "needs the field \"stamp\"");
}

TEST(a_point_gives_its_pressure_in_any_of_three_ways) {
    CHECK_OK(run_lua(
        SLAB "for i, p in ipairs{{-20, 0, 0, 0.5}, {0, 0, 0, pressure = 0.5}, {x = 20, y = 0, z = "
             "0, pressure = 0.5}} do "
             "clay:stroke{brush = 'carve', radius = 8, strength = 0.5, invert = true, path = {p}}; "
             "near(height(20 * i - 40, 0), 0.6 * 8 * 0.25, 0.05) end"));
    CHECK_LUA_FAILS(BALL "clay:stroke{radius = 3, path = {{0, 8, 0, 2}}}",
                    "path[1].pressure must be a number from 0 to 1");
    CHECK_LUA_FAILS(BALL "clay:stroke{radius = 3, path = {{0, 8, 0, presure = 1}}}",
                    "did you mean \"pressure\"");
    CHECK_LUA_FAILS(BALL "clay:stroke{radius = 3, path = {{0, 8, 0, pressure = 1, size = 2}}}",
                    "no field \"size\"");
    CHECK_LUA_FAILS(BALL "clay:stroke{brush = 'smoth', radius = 3, path = {{0, 8, 0}}}",
                    "did you mean \"smooth\"");
}

TEST(a_depth_snaps_the_path) {
    CHECK_OK(run_lua(SLAB "clay:stroke{radius = 5, depth = 2, path = {{-20, 15, 0}, {20, -3, 0}}}; "
                          "near(height(0, 0), -2, 0.05)"));
    CHECK_LUA_FAILS("glaise.clay():stroke{radius = 5, snap = true, path = {{0, 0, 0}}}",
                    "add some clay");
}

TEST(symmetry_is_set_read_back_and_turned_off) {
    CHECK_OK(run_lua(BALL
                     "local function spots(y) clay:add(glaise.sphere{center = {20, y, 9}, radius = "
                     "3}) return clay:parts() end "
                     "assert(clay.symmetry == nil); clay.symmetry = 'x'; assert(spots(0) == 3); "
                     "clay.symmetry = {x = true, z = true}; assert(spots(10) == 7); "
                     "clay.symmetry = {radial = 3, axis = 'y'}; clay.symmetry = clay.symmetry; "
                     "assert(spots(20) == 10); "
                     "clay.symmetry = nil; assert(spots(30) == 11)"));
    CHECK_LUA_FAILS(BALL "clay.symmetry = {mirror = 'w'}", "x, y and z");
    CHECK_LUA_FAILS(BALL "clay.symmetry = {radial = 1000}", "from 1 to 64");
}

TEST(the_wheel_keeps_its_time_and_throws_rings) {
    CHECK_OK(run_lua(NEAR BALL
                     "clay.wheel = {axis = 'z', speed = -0.5}; clay:turn_wheel(0.5); "
                     "near(clay.wheel.angle, -90, 1e-9); "
                     "clay:stroke{radius = 3, depth = 1, seconds = 20, path = {{20, 0, 0}}}; "
                     "near(clay.wheel.angle, -3690, 1e-6); "
                     "near(clay:pick{from = {0, 0, 0}, direction = {-1, -1, 0}}.distance, 7, 0.1); "
                     "clay.wheel = nil; assert(clay.wheel == nil)"));
    CHECK_LUA_FAILS(BALL "clay:turn_wheel(1)", "set clay.wheel first");
    CHECK_LUA_FAILS(BALL "clay.wheel = {axis = 'up'}", "axis cannot be");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_WORKSPACE(every_kind_of_png_gives_the_same_stamp),
        IN_WORKSPACE(a_bad_stamp_is_refused_with_its_name),
        IN_WORKSPACE(a_point_gives_its_pressure_in_any_of_three_ways),
        IN_WORKSPACE(a_depth_snaps_the_path),
        IN_WORKSPACE(symmetry_is_set_read_back_and_turned_off),
        IN_WORKSPACE(the_wheel_keeps_its_time_and_throws_rings),
    };
    return RUN_TESTS(tests);
}
