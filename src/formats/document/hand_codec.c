#include "formats/document/hand_codec.h"

#include "formats/bytes.h"

enum { HEAD_NUMBERS = 8 };

void hand_encode(const glaise_hand_pose *pose, char content[CODED_HAND_SIZE]) {
    glaise_vec3 p = pose->wrist.position;
    glaise_quat q = pose->wrist.rotation;
    const double head[HEAD_NUMBERS] = {pose->size, p.x, p.y, p.z, q.x, q.y, q.z, q.w};
    char *end = store_u32(content, pose->side);
    for (int i = 0; i < HEAD_NUMBERS + GLAISE_HAND_JOINTS; i++) {
        end = store_double(end, i < HEAD_NUMBERS ? head[i] : pose->angles[i - HEAD_NUMBERS]);
    }
}

glaise_status hand_decode(const chunk *c, const char *content, glaise_document *document,
                          glaise_error *error) {
    if (c->size != CODED_HAND_SIZE) {
        return chunk_damaged(c, "a hand has the wrong length", error);
    }
    uint32_t side = load_u32(content);
    if (side > GLAISE_LEFT || glaise_document_hand(document, (glaise_side)side)) {
        return chunk_damaged(c, "there may be one right hand and one left", error);
    }
    double n[HEAD_NUMBERS + GLAISE_HAND_JOINTS];
    for (size_t i = 0; i < sizeof n / sizeof *n; i++) {
        n[i] = double_from_bits(load_u64(content + sizeof side + i * sizeof *n));
    }
    glaise_hand_pose pose = {
        (glaise_side)side, n[0], {{n[1], n[2], n[3]}, {n[4], n[5], n[6], n[7]}}, {0}};
    memcpy(pose.angles, n + HEAD_NUMBERS, sizeof pose.angles);
    return glaise_document_set_hand(document, &pose, NULL) == GLAISE_OK
               ? GLAISE_OK
               : chunk_damaged(c, "a hand's pose is not valid", error);
}
