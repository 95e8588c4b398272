// Averages the exposure over one tile of its pattern, but not across a step in depth. At an outline
// it takes that of what lies behind, which would otherwise get a bright fringe.

out vec4 exposure;

void main() {
    ivec2 middle = ivec2(gl_FragCoord.xy), last = textureSize(noisy_exposures, 0) - 1;
    float depth = texelFetch(noisy_exposures, middle, 0).b;
    float gap = 14.0 * pixel_at(depth) / window.z + 1e-3;
    vec2 sum = vec2(1e-6);
    float total = 1e-6;
    for (int i = 0; i < 9; i++) {
        ivec2 at = clamp(middle + ivec2(i % 3 - 1, i / 3 - 1), ivec2(0), last);
        vec4 tap = texelFetch(noisy_exposures, at, 0);
        float weight = tap.a * (tap.b < depth - gap ? 0.01 : tap.b > depth + gap ? 2.0 : 1.0);
        sum += weight * tap.rg;
        total += weight;
    }
    exposure = vec4(sum / total, 0.0, 1.0);
}
