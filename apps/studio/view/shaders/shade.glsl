// Lights the stored surfaces.

uniform float glow;
uniform vec3 haze; // dimmed pieces fade towards it

in vec2 uv;

out vec4 colour;

// Positive on ridges and negative in creases, from how the normals spread on the screen.
float curvature(vec3 normal) {
    vec2 apart = max(floor(window.z + 0.5), 1.0) / vec2(textureSize(normals, 0));
    vec4 left = normal_at(uv - vec2(apart.x, 0.0)), right = normal_at(uv + vec2(apart.x, 0.0));
    vec4 below = normal_at(uv - vec2(0.0, apart.y)), above = normal_at(uv + vec2(0.0, apart.y));
    float spread = right.x - left.x + above.y - below.y;
    // Outlines are not creases.
    float whole = step(0.5, min(min(left.w, right.w), min(below.w, above.w))) *
                  smoothstep(0.35, 0.7, min(dot(left.xyz, right.xyz), dot(below.xyz, above.xyz)));
    return whole * normal.z * spread / (0.3 + abs(spread));
}

void main() {
    vec4 stored = normal_at(uv);
    if (stored.w == 0.0) {
        discard;
    }
    vec3 normal = normalize(stored.xyz);
    vec4 albedo = textureLod(albedos, uv, 0.0);
    float bend = curvature(normal);
    albedo.rgb *= 1.0 + (bend < 0.0 ? 0.42 : 0.2) * bend;
    vec3 shown = light_surface(albedo, normal, -normalize(ray_at(uv)),
                               textureLod(exposures, uv, 0.0).rg, glow);
    if (stored.w == ROLE_DIMMED) {
        shown = mix(mix(shown, vec3(dot(shown, vec3(0.33))), 0.35), haze, 0.22);
    }
    colour = vec4(shown, 1.0);
}
