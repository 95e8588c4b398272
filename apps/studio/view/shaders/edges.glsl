// Anti-aliasing for a picture drawn at its own size. A pixel on an edge follows that edge to both
// ends of its step, and takes in as much of its neighbour as a straight line would give it. After
// Lottes, "FXAA", 2009.

in vec2 uv;

out vec4 colour;

const int MOST_STEPS = 10;

vec3 lit_at(ivec2 at) {
    return texelFetch(picture, clamp(at, ivec2(0), textureSize(picture, 0) - 1), 0).rgb;
}

float brightness(ivec2 at) {
    return dot(lit_at(at), vec3(0.3, 0.5, 0.2));
}

// How many pixels on the edge ends, and how the brightness has changed there.
vec2 follow(ivec2 at, ivec2 along, ivec2 across, float level, float contrast) {
    vec2 end = vec2(0.5, 0.0);
    for (int i = 1; i <= MOST_STEPS && abs(end.y) < 0.25 * contrast; i++) {
        at += along;
        end = vec2(float(i) - 0.5, 0.5 * (brightness(at) + brightness(at + across)) - level);
    }
    return end;
}

void main() {
    ivec2 at = ivec2(uv * vec2(textureSize(picture, 0)));
    float middle = brightness(at);
    vec2 before = vec2(brightness(at - ivec2(1, 0)), brightness(at - ivec2(0, 1))) - middle;
    vec2 after = vec2(brightness(at + ivec2(1, 0)), brightness(at + ivec2(0, 1))) - middle;
    vec2 bend = abs(before + after);
    if (max(bend.x, bend.y) < 0.035) {
        discard;
    }
    bool upright = bend.x > bend.y;
    vec2 sides = upright ? vec2(before.x, after.x) : vec2(before.y, after.y);
    bool forward = abs(sides.y) > abs(sides.x);
    float change = forward ? sides.y : sides.x;
    ivec2 along = upright ? ivec2(0, 1) : ivec2(1, 0), across = along.yx * (forward ? 1 : -1);
    vec2 one = follow(at, along, across, middle + 0.5 * change, abs(change));
    vec2 other = follow(at, -along, across, middle + 0.5 * change, abs(change));
    vec2 nearer = one.x < other.x ? one : other;
    float share = nearer.y * change > 0.0 ? 0.5 - nearer.x / (one.x + other.x) : 0.0;
    // Steps of one pixel, as on a diagonal, have no slope to follow.
    float corner = 0.3 * smoothstep(0.3, 0.9, min(bend.x, bend.y) / max(bend.x, bend.y));
    colour = vec4(mix(lit_at(at), lit_at(at + across), max(share, corner)), 1.0);
}
