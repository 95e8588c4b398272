// Blurs the footprint one way: the more, the higher the clay.

uniform sampler2D source;
uniform vec3 along;

in vec2 uv;

out vec4 hidden;

const int TAPS = FULL == 1 ? 32 : 8;
const float REACH = 0.19;
const vec3 SPREADS = vec3(0.13, 0.25, 0.44); // in reaches

void main() {
    vec3 sum = vec3(0.0), total = vec3(0.0);
    for (int i = -TAPS; i <= TAPS; i++) {
        float offset = float(i) / float(TAPS);
        vec3 weight = exp(-0.5 * offset * offset / (SPREADS * SPREADS));
        sum += weight * textureLod(source, uv + along.xy * offset * REACH, 0.0).rgb;
        total += weight;
    }
    hidden = vec4(sum / total, 1.0);
}
