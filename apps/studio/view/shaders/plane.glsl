// A mirror's plane: a faint sheet with rounded corners, and the line where it meets the clay.

uniform mat4x3 to_sheet;
uniform vec3 half_size, facing, tint;

in vec2 uv;

out vec4 colour;

void main() {
    vec3 eye = to_sheet[3], ray = mat3(to_sheet) * ray_at(uv);
    float slant = dot(ray, facing);
    float depth = -dot(eye, facing) / (abs(slant) < 1e-6 ? 1e-6 : slant);
    float corner = 0.08 * length(half_size);
    vec3 beyond = (abs(eye + depth * ray) - half_size + corner) * (1.0 - facing);
    float outside = length(max(beyond, 0.0)) - corner;
    float pixels = outside / max(length(vec2(dFdx(outside), dFdy(outside))) * window.z, 1e-6);

    vec3 point = surface_at(uv);
    float opacity = 0.0;
    if (depth > 0.0 && depth < -point.z) {
        opacity = max(0.07 * coverage(pixels), 0.45 * coverage(abs(pixels) - 0.5));
        opacity *= smoothstep(0.0, 0.04, abs(slant));
    }
    vec4 normal = normal_at(uv);
    float height = dot(to_sheet * vec4(point, 1.0), facing);
    if (normal.w == ROLE_CLAY && abs(height) < 8.0 * pixel_at(-point.z)) {
        float cut = pixels_from(height, facing * mat3(to_sheet), point, normal.xyz);
        opacity = max(opacity, 0.6 * coverage(cut - 0.6));
    }
    colour = vec4(tint, 1.0) * opacity;
}
