// Lights the stored surfaces.

uniform float glow;

in vec2 uv;

out vec4 colour;

// Positive on ridges and negative in creases, from how the normals spread on the screen.
float curvature() {
    vec2 apart = max(floor(window.z + 0.5), 1.0) / vec2(textureSize(normals, 0));
    vec4 left = normal_at(uv - vec2(apart.x, 0.0)), right = normal_at(uv + vec2(apart.x, 0.0));
    vec4 below = normal_at(uv - vec2(0.0, apart.y)), above = normal_at(uv + vec2(0.0, apart.y));
    float spread = right.x - left.x + above.y - below.y;
    // Outlines are not creases.
    float whole = step(0.5, min(min(left.w, right.w), min(below.w, above.w)));
    float facing = smoothstep(0.3, 0.75, min(min(left.z, right.z), min(below.z, above.z)));
    return whole * facing * spread / (0.3 + abs(spread));
}

void main() {
    vec4 stored = normal_at(uv);
    if (stored.w == 0.0) {
        discard;
    }
    vec3 normal = normalize(stored.xyz);
    vec4 albedo = textureLod(albedos, uv, 0.0);
    float bend = curvature();
    albedo.rgb *= 1.0 + 0.2 * bend;
    // At an outline the coarse exposure is that of what lies behind, so it is read further in.
    vec2 inward = -1.5 * normal.xy * (1.0 - normal.z) / vec2(textureSize(exposures, 0));
    vec2 exposure = textureLod(exposures, uv + inward, 0.0).rg * (1.0 + 0.6 * min(bend, 0.0));
    vec3 shown = light_surface(albedo, normal, -normalize(ray_at(uv)), exposure, glow);
    if (stored.w == ROLE_DIMMED) {
        shown = mix(mix(shown, vec3(dot(shown, vec3(0.33))), 0.35), backdrop_top, 0.22);
    }
    colour = vec4(shown, 1.0);
}
