// The brush's ring: where its ball meets the surface, and a dot at its centre. Where the clay falls
// away within the ball, the ball's faint outline carries on, so that its size always shows.

uniform vec4 ball, tint;
uniform float is_twin;

in vec2 uv;

out vec4 colour;

void main() {
    vec3 point = surface_at(uv), ray = normalize(ray_at(uv));
    vec4 normal = normal_at(uv + 0.25 / vec2(textureSize(depths, 0)));
    float pixel = pixel_at(-ball.z);
    float beside = length(ball.xyz - ray * dot(ray, ball.xyz));
    vec3 offset = point - ball.xyz;
    float away = length(offset);

    colour = vec4(0.0);
    if (normal.w == ROLE_CLAY && abs(away - ball.w) < 24.0 * pixel) {
        float outside = pixels_from(away - ball.w, offset / max(away, 1e-6), point, normal.xyz);
        colour = outlined(outside - 0.8, tint.rgb);
    }
    if (is_twin == 0.0 && point.z < ball.z - 2.5 * ball.w) {
        colour += (1.0 - colour.a) * 0.35 * outlined(abs(beside - ball.w) / pixel - 0.5, tint.rgb);
    }
    if (is_twin == 0.0 || point.z < ball.z + 0.3 * ball.w + 4.0 * pixel) {
        colour += (1.0 - colour.a) * outlined(beside / pixel - 1.6, tint.rgb);
    }
    colour *= tint.a;
}
