// The shadow on a floor that is otherwise unseen.

uniform mat4x3 to_floor; // the floor is z = 0, and up is -Z
uniform float half_side;

in vec2 uv;

out vec4 colour;

void main() {
    vec3 eye = to_floor[3], ray = mat3(to_floor) * ray_at(uv);
    vec2 at = (eye.xy - ray.xy * eye.z / max(ray.z, 1e-4)) / half_side;
    float within = 1.0 - smoothstep(0.7, 1.0, max(abs(at.x), abs(at.y)));
    float above = clamp(-8.0 * eye.z / half_side, 0.0, 1.0);
    vec3 hidden = textureLod(footprint, 0.5 + 0.5 * at, 0.0).rgb * within * above;
    vec3 open = 1.0 - hidden * vec3(0.5, 0.33, 0.24);
    colour = backdrop_at(uv, open.x * open.y * open.z);
}
