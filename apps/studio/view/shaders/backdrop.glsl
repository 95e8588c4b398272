// The backdrop.

in vec2 uv;

out vec4 colour;

void main() {
    colour = backdrop_at(uv, 1.0);
}
