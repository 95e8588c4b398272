// A mesh's vertex in a parallel view. As a point it stands for the surface around it.

uniform vec3 extent; // half the width and height, and the depth
uniform float point_side, point_pixels;

out float height; // from the view's plane, in its depths

void main() {
    vec3 position, normal;
    place_vertex(position, normal);
    // Sunk into the surface, so that the point's corners do not stick out and shade it.
    position -= 0.6 * point_side * normal;
    vec3 within = position / extent;
    height = -within.z - 0.6 * point_side / extent.z;
    gl_Position = vec4(within.xy, clamp(-2.0 * within.z - 1.0, -0.999, 0.999), 1.0);
    gl_PointSize = max(point_pixels, 1.0);
}
