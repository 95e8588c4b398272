#include <glaise/math.h>

bool glaise_vec3_is_finite(glaise_vec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}
