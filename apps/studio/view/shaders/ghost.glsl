// A hand that the clay shows through, most of all where it faces the eye.

in vec3 normal;
in vec4 albedo;

out vec4 colour;

void main() {
    vec3 unit = normalize(normal);
    float grazing = max(1.0 - abs(unit.z), 0.0);
    vec3 shown = light_surface(vec4(albedo.rgb, 0.3), unit, vec3(0.0, 0.0, 1.0), vec2(1.0), 0.3);
    colour = vec4(shown, 1.0) * mix(0.34, 0.9, grazing * sqrt(grazing));
}
