// A line, with a knob at each end.

uniform vec4 from, to; // in logical pixels from the top left; the depth; the knob's radius
uniform vec4 tint;     // the last is the opacity behind clay
uniform float half_width, is_bare;

in vec2 uv;

out vec4 colour;

void main() {
    vec2 at = vec2(uv.x, 1.0 - uv.y) * window.xy, span = to.xy - from.xy;
    float share = clamp(dot(at - from.xy, span) / max(dot(span, span), 1e-6), 0.0, 1.0);
    float outside = min(distance(at, from.xy + share * span) - half_width,
                        min(distance(at, from.xy) - from.w, distance(at, to.xy) - to.w));
    if (outside > 2.0) {
        discard;
    }
    bool hidden = depth_at(uv) * mix(1.0 / from.z, 1.0 / to.z, share) < 1.0;
    vec4 bare = vec4(tint.rgb, 1.0) * coverage(outside);
    colour = mix(outlined(outside, tint.rgb), bare, is_bare) * (hidden ? tint.a : 1.0);
}
