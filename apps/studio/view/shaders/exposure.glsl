// How much of the sky and of the key light reaches the surface, from a few samples whose pattern
// turns from pixel to pixel. The sky's part follows McGuire, Mara and Luebke, "Scalable ambient
// obscurance", 2012.

uniform float reach;
uniform mat4x3 to_light;
uniform vec3 extent;

in vec2 uv;

out vec4 exposure;

const int SKY_TAPS = FULL == 1 ? 24 : 6, KEY_TAPS = FULL == 1 ? 20 : 4;
const mat2 GOLDEN_TURN = mat2(-0.737369, 0.675490, -0.675490, -0.737369);

float sky_at(vec3 point, vec3 normal, vec2 direction, float shift) {
    vec2 span = 0.5 * reach / (-point.z * lens.xy);
    float slack = 1.5 * pixel_at(-point.z) + 0.004 * reach;
    float hidden = 0.0;
    for (int i = 0; i < SKY_TAPS; i++) {
        float away = (float(i) + shift) / float(SKY_TAPS);
        vec2 at = uv + direction * span * away * (0.35 + 0.65 * away);
        vec3 offset = ray_at(at) * depth_of(textureLod(depths, at, 0.0).r) - point;
        float square = dot(offset, offset);
        float rise = (dot(offset, normal) - slack) * inversesqrt(square + 1e-12);
        hidden += max(rise, 0.0) * max(1.0 - square / (3.0 * reach * reach), 0.0);
        direction = GOLDEN_TURN * direction;
    }
    float open = max(1.0 - 1.5 * hidden / float(SKY_TAPS), 0.0);
    return open * open;
}

float key_at(vec3 point, vec3 normal, vec2 direction, float shift) {
    float texel = 2.0 * extent.x / float(textureSize(casters, 0).x);
    float spread = max(0.16 * reach, 2.0 * texel);
    vec3 within = to_light * vec4(point + normal * (0.5 * spread + texel), 1.0) / extent;
    float open = 0.0;
    for (int i = 0; i < KEY_TAPS; i++) {
        float away = spread * sqrt((float(i) + shift) / float(KEY_TAPS));
        vec2 at = 0.5 + 0.5 * (within.xy + direction * away / extent.x);
        float ahead = (-within.z - textureLod(casters, at, 0.0).r) * extent.z;
        // Far casters count for less, or a hand would put the work under it in the dark.
        float strength = 0.3 + 0.45 / (1.0 + 0.3 * ahead * ahead / (reach * reach));
        open += 1.0 - strength * smoothstep(0.5 * away, 1.5 * away + spread, ahead);
        direction = GOLDEN_TURN * direction;
    }
    return open / float(KEY_TAPS);
}

void main() {
    vec3 point = surface_at(uv);
    if (point.z < -lens.w) {
        discard;
    }
    vec3 normal = normal_at(uv + 0.25 / vec2(textureSize(depths, 0))).xyz;
    vec2 cell = mod(floor(gl_FragCoord.xy), 3.0);
    float index = cell.x + 3.0 * cell.y;
    float angle = 6.283185 * index * 4.0 / 9.0, shift = (mod(index * 2.0 + cell.y, 9.0) + 0.5) / 9.0;
    vec2 direction = vec2(cos(angle), sin(angle));
    exposure = vec4(sky_at(point, normal, direction, shift), key_at(point, normal, direction, shift),
                    -point.z / lens.w, 1.0);
}
