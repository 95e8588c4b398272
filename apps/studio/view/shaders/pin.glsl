// A pin: a glass ball that shows through the clay, and tints the clay that it holds.

uniform vec4 ball, tint;

in vec2 uv;

out vec4 colour;

void main() {
    vec3 ray = normalize(ray_at(uv));
    float along = dot(ray, ball.xyz), pixel = pixel_at(-ball.z);
    float beside = length(ball.xyz - ray * along);
    float outside = (beside - ball.w) / pixel;
    if (outside > 2.0 || along < 0.0) {
        discard;
    }
    float half_chord = sqrt(max(ball.w * ball.w - beside * beside, 0.0));
    vec3 normal = (ray * (along - half_chord) - ball.xyz) / ball.w;
    vec3 point = surface_at(uv), offset = point - ball.xyz;
    float bare = smoothstep(-pixel, pixel, length(point) - (along - half_chord));

    float grazing = 1.0 - half_chord / ball.w;
    vec3 shown = light_surface(vec4(tint.rgb, 0.85), normal, -ray, vec2(1.0), 0.6);
    colour = vec4(shown, 1.0) * coverage(outside) *
             mix(0.2 + 0.25 * grazing, 0.45 + 0.45 * grazing * grazing, bare);

    vec3 bright = mix(tint.rgb, vec3(1.0), 0.35);
    float lines = coverage(abs(outside) - 0.6) * mix(0.55, 0.9, bare);
    lines = max(lines, coverage(beside / pixel - 2.0));
    if (abs(length(offset) - ball.w) < 12.0 * pixel) {
        float cut = pixels_from(length(offset) - ball.w, normalize(offset), point, normal_at(uv).xyz);
        lines = max(lines, coverage(cut - 0.7));
    }
    colour = mix(colour, vec4(bright, 1.0), lines) * tint.a;
}
