#include "support/takes.h"
#include "support/workspace.h"

#include <stdio.h>
#include <stdlib.h>

#define HEADER "time,x,y,z,qx,qy,qz,qw,thumb,index,middle,ring,little"
#define REST ",0,0,0,0,0,0,1,0,0,0,0,0"

static glaise_take *load(const char *path) {
    glaise_take *take;
    CHECK_OK(glaise_take_load(test_context, path, NULL, &take, &test_error));
    return take;
}

static glaise_hand_input sample_of(const glaise_take *take, size_t index) {
    glaise_hand_input sample;
    REQUIRE(glaise_take_get(take, index, &sample));
    return sample;
}

static void check_three_rows(void) {
    glaise_take *take = load("a.csv");
    assert_int_equal(glaise_take_count(take), 3);
    glaise_hand_input first = sample_of(take, 0);
    REQUIRE(first.time == 0.5 && first.form == GLAISE_FORM_PRESSURES && first.side == GLAISE_RIGHT);
    REQUIRE(first.wrist.position.x == -1.25 && first.wrist.position.z == 3);
    REQUIRE(first.wrist.rotation.w == 1 && first.pressures[GLAISE_INDEX] == 0.75);
    REQUIRE(sample_of(take, 1).form == GLAISE_FORM_LOST && glaise_take_duration(take) == 1.5);
    glaise_take_destroy(take);
}

TEST(a_take_reads_the_same_however_it_was_saved) {
    const char *forms[] = {
        HEADER "\n0.5,-1.25,2,3,0,0,0,1,0,0.75,0,0,0\n1,,,,,,,,,,,,\n2" REST,
        "\xEF\xBB\xBFsep=;\r\nTime;X;Y;Z;QX;QY;QZ;QW;Thumb;Index;Middle;Ring;Little\r\n"
        "0,5;\xE2\x88\x92"
        "1,25;2;3;0;0;0;1;0;0,75;0;0;0\r\n;;;;\r\n\r\n1\r\n2;0;0;0;0;0;0;1;0;0;0;0;0;;\r\n",
        "Pinch, \"take "
        "3\n\nnote\tlittle\tring\tmiddle\tindex\tthumb\tqw\tqz\tqy\tqx\tz\ty\tx\ttime\r"
        "\"a \"\"b\"\"\n\tc\"\t0\t0\t0\t7.5E-1\t0\t1\t0\t0\t0\t3\t2\t-1.25\t.5\r"
        "\t0\t0\t0\t0\t0\t1\t0\t0\t0\t#N/A\t0\t0\t1\r\t0\t0\t0\t0\t0\t1\t0\t0\t0\t0\t0\t0\t2\r",
        "# " HEADER "\n\"0,5\", \"-1,25\" , +2\xC2\xA0,3,0,0,0,1,0,\"0,75\",0,0,0\n# a remark\n"
        "1,nan,NaN,nan,,,,,,,,,\n" HEADER "\n2" REST "\n",
    };
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        workspace_write("a.csv", forms[i]);
        check_three_rows();
    }
    char wide[400] = "\xFF\xFE";
    for (size_t i = 0; forms[0][i]; i++) {
        wide[2 + 2 * i] = forms[0][i];
    }
    workspace_write_bytes("a.csv", wide, 2 + 2 * strlen(forms[0]));
    check_three_rows();
}

TEST(two_hands_keep_their_own_time_buttons_and_mode) {
    workspace_write("a.csv", HEADER ",hand,clutch,pin,mode\n"
                                    "5" REST ",Left,TRUE,0,Carry\n"
                                    "4" REST ",right,,1.0,\n"
                                    "6,,,,,,,,,,,,,,,,\n");
    glaise_take *take = load("a.csv");
    glaise_hand_input left = sample_of(take, 0), right = sample_of(take, 1);
    REQUIRE(left.side == GLAISE_LEFT && left.buttons == GLAISE_HAND_CLUTCH);
    REQUIRE(left.mode == GLAISE_WRIST_CARRY && right.mode == GLAISE_WRIST_FREE);
    REQUIRE(right.side == GLAISE_RIGHT && right.buttons == GLAISE_HAND_PIN);
    REQUIRE(glaise_take_count(take) == 4 && sample_of(take, 3).form == GLAISE_FORM_LOST);
    REQUIRE(glaise_take_duration(take) == 2);
    glaise_take_destroy(take);
}

TEST(a_mistake_is_named_with_its_line) {
    const char *cases[][2] = {
        {HEADER "\n1" REST "\n\n0.5" REST, "a.csv: line 4: the right hand's time runs backwards"},
        {HEADER ",note\n1" REST ",\"a\nb\"\n2x" REST, "line 4: \"2x\" in column time"},
        {HEADER "\n#REF!" REST, "line 2: \"#REF!\" in column time"},
        {HEADER "\n" REST, "line 2: it has no time"},
        {HEADER "\n0,1,2", "line 2: it has only 3 of the header's 13 cells"},
        {HEADER "\n0,5" REST, "separate them with semicolons"},
        {HEADER "\n0.5" REST "\n\"1,000\"" REST, "line 3: \"1,000\" in column time has a ','"},
        {HEADER "\n\"0" REST, "line 2: a quotation mark is never closed"},
        {HEADER ",hand\n0" REST ",both", "\"both\" in column hand is not left or right"},
        {HEADER ",add\n0" REST ",2", "\"2\" in column add is not 0, 1, true or false"},
        {HEADER ",mode\n0" REST ",\x1b", "\"?\" in column mode is not free"},
        {HEADER ",X\n", "two columns are named \"x\""},
        {"time,x,y,z\n", "no column \"qx\""},
        {"time,x0,y0,z0,x1,z1\n", "no column \"y1\""},
        {"0" REST, "there is no header"},
        {HEADER "\n0" REST "\n3601" REST, "line 3: the take would last 3601 seconds"},
        {HEADER "\n1700000000000" REST, "give times in seconds"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        workspace_write("a.csv", cases[i][0]);
        glaise_take *take;
        REQUIRE(glaise_take_load(test_context, "a.csv", NULL, &take, &test_error) && !take);
        CHECK_HOLDS(test_error.message, cases[i][1]);
    }
}

static glaise_take *random_take(uint64_t *seed, size_t count) {
    glaise_take *take = take_of(NULL, 0);
    for (size_t i = 0; i < count; i++) {
        glaise_hand_pose pose = glaise_hand_rest((glaise_side)(random_bits(seed) % 2), 170);
        pose.wrist = (glaise_pose){random_direction(seed), random_rotation(seed)};
        glaise_hand_input sample = sample_of_pose(1.8e9 + (double)i / 7, &pose);
        sample.wrist = pose.wrist;
        sample.pressures[i % GLAISE_FINGERS] = random_between(seed, 0, 1);
        sample.form = (glaise_hand_form)(i % 3);
        sample.buttons = (unsigned)(random_bits(seed) % 16);
        sample.mode = (glaise_wrist_mode)(random_bits(seed) % 4);
        CHECK_OK(glaise_take_append(take, &sample, &test_error));
        CHECK_NEAR(sample_of(take, i).time, sample.time, 1e-6);
    }
    return take;
}

TEST(a_saved_take_loads_bit_for_bit) {
    uint64_t seed = 1;
    glaise_take *take = random_take(&seed, 600);
    CHECK_OK(glaise_take_save(take, "a.csv", NULL, &test_error));
    glaise_take *loaded = load("a.csv");
    assert_int_equal(glaise_take_count(loaded), 600);
    for (size_t i = 0; i < 600; i++) {
        glaise_hand_input before = sample_of(take, i), after = sample_of(loaded, i);
        assert_memory_equal(&before, &after, sizeof before);
    }
    CHECK_NEAR(glaise_take_hand_size(loaded), 170, 1e-4);
    glaise_take_destroy(take);
    glaise_take_destroy(loaded);
}

static void keep_warning(void *user, const char *message) {
    snprintf(user, sizeof test_error.message, "%s", message);
}

static void check_warning(glaise_side recorded, double interval, const char *words) {
    glaise_hand_pose pose = glaise_hand_rest(recorded, 180);
    glaise_hand_curl(&pose, (double[]){0.5, 0.5, 0.5, 0.5, 0.5});
    glaise_hand_input samples[60];
    for (int i = 0; i < 60; i++) {
        samples[i] = sample_of_pose(i * interval, &pose);
        samples[i].side = GLAISE_RIGHT;
    }
    glaise_take *take = take_of(samples, 60);
    CHECK_OK(glaise_take_save(take, "a.csv", NULL, &test_error));
    glaise_take_destroy(take);
    char warning[sizeof test_error.message] = "no warning";
    glaise_monitor monitor = {NULL, keep_warning, warning};
    CHECK_OK(glaise_take_load(test_context, "a.csv", &monitor, &take, &test_error));
    CHECK_HOLDS(warning, words);
    glaise_take_destroy(take);
}

TEST(the_wrong_hand_and_times_in_milliseconds_get_a_warning) {
    check_warning(GLAISE_RIGHT, 0.016, "no warning");
    check_warning(GLAISE_LEFT, 0.016, "look like a left hand's");
    check_warning(GLAISE_RIGHT, 16, "are its times in seconds");
}

TEST(only_the_columns_in_use_are_saved) {
    glaise_hand_input samples[] = {sample_at(-0.25, VEC(1.0000004, -0.05, 120)),
                                   sample_at(1, VEC((double)NAN, 0, 0))};
    glaise_take *take = take_of(samples, 2);
    CHECK_OK(glaise_take_save(take, "a.csv", NULL, &test_error));
    char *text = workspace_read("a.csv", NULL);
    assert_string_equal(text, HEADER "\n-0.25,1,-0.05,120,0,0,0,1,0,0,0,0,0\n1,,,,,,,,,,,,\n");
    REQUIRE(glaise_take_hand_size(take) == 0);
    free(text);
    glaise_take_destroy(take);
}

TEST(a_damaged_take_loads_or_is_refused_with_a_reason) {
    uint64_t seed = 2;
    glaise_take *take = random_take(&seed, 3);
    CHECK_OK(glaise_take_save(take, "a.csv", NULL, &test_error));
    glaise_take_destroy(take);
    size_t size, refused = 0;
    for (int i = 0; i < 600; i++) {
        char *text = workspace_read("a.csv", &size);
        text[random_bits(&seed) % size] = "\",;\n\r e-#\xC2"[i % 11];
        workspace_write_bytes("b.csv", text, i % 2 ? size : 1 + random_bits(&seed) % size);
        if (glaise_take_load(test_context, "b.csv", NULL, &take, &test_error) != GLAISE_OK) {
            CHECK_HOLDS(test_error.message, "b.csv: line ");
            refused++;
        }
        glaise_take_destroy(take);
        free(text);
    }
    REQUIRE(refused > 300);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_WORKSPACE(a_take_reads_the_same_however_it_was_saved),
        IN_WORKSPACE(two_hands_keep_their_own_time_buttons_and_mode),
        IN_WORKSPACE(a_mistake_is_named_with_its_line),
        IN_WORKSPACE(a_saved_take_loads_bit_for_bit),
        IN_WORKSPACE(the_wrong_hand_and_times_in_milliseconds_get_a_warning),
        IN_WORKSPACE(only_the_columns_in_use_are_saved),
        IN_WORKSPACE(a_damaged_take_loads_or_is_refused_with_a_reason),
    };
    return RUN_TESTS(tests);
}
