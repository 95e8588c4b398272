// Stores what the lighting needs.

uniform float role, grain;

in vec3 normal, unbent;
in vec4 albedo;

layout(location = 0) out vec4 stored_albedo;
layout(location = 1) out vec4 stored_normal;

const float GRAIN_MM = 0.3;

vec3 random_at(ivec3 cell) {
    uvec3 bits = uvec3(cell) * uvec3(1597334673u, 3812015801u, 2798796415u);
    uint mixed = bits.x ^ bits.y ^ bits.z;
    bits = (mixed ^ mixed >> 15) * uvec3(2246822519u, 3266489917u, 668265263u);
    return vec3(bits >> 16) / 32767.5 - 1.0;
}

// Smooth noise that fades before it becomes finer than the pixels.
vec3 noise_at(vec3 at) {
    ivec3 cell = ivec3(floor(at));
    vec3 within = smoothstep(0.0, 1.0, fract(at)), sum = vec3(0.0);
    for (int i = 0; i < 8; i++) {
        ivec3 corner = ivec3(i, i >> 1, i >> 2) & 1;
        vec3 share = mix(1.0 - within, within, vec3(corner));
        sum += share.x * share.y * share.z * random_at(cell + corner);
    }
    return sum * (1.0 - smoothstep(0.5, 1.5, length(fwidth(at))));
}

void main() {
    vec3 unit = normalize(normal);
    stored_albedo = albedo;
#if FULL
    // Turned, so that flat faces do not show the noise's lattice.
    const mat3 ASKEW = mat3(0.36, 0.48, -0.8, -0.8, 0.6, 0.0, 0.48, 0.64, 0.6);
    vec3 at = ASKEW * unbent / GRAIN_MM;
    vec3 fine = grain * (noise_at(at) + 0.6 * noise_at(ASKEW * at * 2.7));
    stored_albedo.rgb *= 1.0 + 0.018 * fine.x + 0.012 * grain * noise_at(at / 9.0).x;
    unit = normalize(unit + 0.022 * fine);
#endif
    stored_normal = vec4(0.5 + 0.5 * unit, role / 3.0);
}
