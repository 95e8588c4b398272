// The backdrop, and the shadow on a floor that is otherwise unseen.

uniform vec3 top, bottom;
uniform mat4x3 to_floor; // the floor is z = 0, and up is -Z
uniform float half_side;

in vec2 uv;

out vec4 colour;

void main() {
    vec3 eye = to_floor[3], ray = mat3(to_floor) * ray_at(uv);
    vec2 at = (eye.xy - ray.xy * eye.z / max(ray.z, 1e-4)) / half_side;
    float within = clamp(4.0 - 4.0 * max(abs(at.x), abs(at.y)), 0.0, 1.0);
    float above = clamp(-8.0 * eye.z / half_side, 0.0, 1.0);
    vec3 hidden = textureLod(footprint, 0.5 + 0.5 * at, 0.0).rgb * within * above;
    vec3 open = 1.0 - hidden * vec3(0.5, 0.36, 0.27);
    // Half a step of noise hides the bands of so slow a gradient.
    float noise = fract(dot(gl_FragCoord.xy, vec2(0.754878, 0.569840))) - 0.5;
    colour = vec4(mix(bottom, top, uv.y) * open.x * open.y * open.z + noise / 255.0, 1.0);
}
