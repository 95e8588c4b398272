// A mesh's vertex, as the camera sees it, with the colour and gloss of its material.

uniform vec3 plain;    // the stored colour of clay that has not been painted
uniform vec4 material; // the colour that such clay is shown in, and the gloss
uniform float shows_wetness;

out vec3 normal;
out vec4 albedo;
out vec3 unbent; // in the clay's own frame, so that its grain goes with it

// The stored colour does not say how much of it is paint: this far from plain, all of it is.
const float PAINTED = 0.36;
const vec3 WET = vec3(0.16, 0.42, 0.72), DRY = vec3(0.94, 0.86, 0.58);
const vec3 FROST = vec3(0.13, 0.17, 0.25);

void main() {
    vec3 position;
    place_vertex(position, normal);
    unbent = rest_position;
    gl_Position = vec4(position.xy / lens.xy,
                       (-position.z * (lens.w + lens.z) - 2.0 * lens.w * lens.z) / (lens.w - lens.z),
                       -position.z);

    float unpainted = max(1.0 - distance(stored_colour, plain) / PAINTED, 0.0);
    vec3 colour = clamp(stored_colour + (material.rgb - plain) * unpainted, 0.0, 1.0);
    vec2 marks = stored_marks / 127.0;
    float wet = max(marks.x, 0.0), dry = max(-marks.x, 0.0), frozen = marks.y;
    colour = mix(colour * (1.0 - 0.2 * wet), vec3(0.92, 0.88, 0.82), 0.25 * dry);
    colour = mix(colour, wet > 0.0 ? WET : DRY, 0.6 * shows_wetness * (wet + dry));
    colour = mix(colour, FROST + 0.25 * dot(colour, vec3(0.33)), 0.85 * frozen);
    albedo = vec4(colour, mix(material.a, 1.0, wet) * (1.0 - dry));
}
