// Starts every shader. Points are in the eye's frame, in millimetres, unless a name says otherwise.

uniform vec4 lens;   // the slopes of the viewport's right and top edges; the near and far depths
uniform vec3 window; // the viewport's size in logical pixels; the target's pixels in each of those

uniform sampler2D depths, albedos, normals, noisy_exposures, exposures, picture, casters, footprint;

const float ROLE_DIMMED = 2.0, ROLE_CLAY = 3.0;

// Reaches a depth of 1.
vec3 ray_at(vec2 uv) {
    return vec3((2.0 * uv - 1.0) * lens.xy, -1.0);
}

float depth_of(float stored) {
    return lens.z * lens.w / (lens.w - stored * (lens.w - lens.z));
}

// Very far where there is nothing.
float depth_at(vec2 uv) {
    float stored = textureLod(depths, uv, 0.0).r;
    return stored < 1.0 ? depth_of(stored) : 1e9;
}

// The length of a logical pixel.
float pixel_at(float depth) {
    return depth * 2.0 * lens.y / window.y;
}
