// How much of the floor's light is hidden by clay that is near, further and far above it.

in float height;

out vec4 hidden;

void main() {
    hidden = vec4(exp(-max(height, 0.0) / vec3(0.035, 0.22, 1.4)), 1.0);
}
