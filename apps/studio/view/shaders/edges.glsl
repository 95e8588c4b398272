// Anti-aliasing for a picture drawn at its own size: each pixel on an edge is blended along that
// edge. After Lottes, "FXAA", 2009.

in vec2 uv;

out vec4 colour;

vec3 lit_at(vec2 at) {
    return textureLod(lit, at, 0.0).rgb;
}

float brightness(vec2 at) {
    return dot(lit_at(at), vec3(0.3, 0.5, 0.2));
}

void main() {
    vec2 texel = 1.0 / vec2(textureSize(lit, 0)), across = vec2(0.5, -0.5) * texel;
    float rising = brightness(uv + 0.5 * texel) - brightness(uv - 0.5 * texel);
    float falling = brightness(uv + across) - brightness(uv - across);
    if (max(abs(rising), abs(falling)) < 0.03) {
        discard;
    }
    vec2 along = vec2(falling - rising, rising + falling);
    float least = min(abs(along.x), abs(along.y)) + 0.2 * length(along);
    along = along / least * texel;
    vec3 sum = lit_at(uv + 0.17 * along) + lit_at(uv - 0.17 * along) + lit_at(uv + 0.5 * along) +
               lit_at(uv - 0.5 * along);
    colour = vec4(0.25 * sum, 1.0);
}
