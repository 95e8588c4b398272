// Stores what the lighting needs.

uniform float role;

in vec3 normal;
in vec4 albedo;

layout(location = 0) out vec4 stored_albedo;
layout(location = 1) out vec4 stored_normal;

void main() {
    stored_albedo = albedo;
    stored_normal = vec4(0.5 + 0.5 * normalize(normal), role / 3.0);
}
