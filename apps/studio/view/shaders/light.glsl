// Starts every fragment shader: the lights, and what the overlays share. Colours are stored as the
// square roots of light, which is near enough to sRGB and far cheaper.

uniform vec3 key_light;
uniform vec3 backdrop_top, backdrop_bottom;

// A warm key against a cool sky tells lit from shaded by hue as well as by brightness.
const vec3 KEY_COLOUR = vec3(0.84, 0.82, 0.78);
const vec3 SKY_COLOUR = vec3(0.27, 0.29, 0.33), SKY = vec3(0.15, 0.75, 0.64);
const vec3 RIM_COLOUR = vec3(0.36, 0.40, 0.47), RIM = vec3(0.85, 0.25, -0.46);
const vec3 BOUNCE_COLOUR = vec3(0.11, 0.09, 0.075), BOUNCE = vec3(0.35, -0.9, 0.26);

// Schlick's stand-in for a cosine to a power.
float lobe(float cosine, float power) {
    float near = cosine / (power - power * cosine + cosine);
    return near * near;
}

// `exposure` is the share of the sky and of the key light that reaches the surface.
vec3 light_surface(vec4 albedo, vec3 normal, vec3 towards_eye, vec2 exposure, float glow) {
    vec3 colour = albedo.rgb * albedo.rgb;
    float gloss = albedo.a, sky = exposure.x;
    float cosine = dot(normal, key_light);
    float eased = clamp(cosine + 0.25, 0.0, 0.5);
    float key = max(cosine, eased * eased) * exposure.y * mix(sky, 1.0, 0.6);
    // Light that sinks in, or bounces about a hollow, takes the colour twice.
    vec3 deep = colour / max(max(colour.r, colour.g), max(colour.b, 0.02));
    float wrapped = 0.5 + 0.5 * cosine;
    vec3 light = KEY_COLOUR * key * (1.0 - 0.25 * glow);
    light += deep * (0.26 * glow * wrapped * wrapped * sky + 0.09 * (1.0 - sky));
    light += SKY_COLOUR * (0.9 + 0.6 * dot(normal, SKY)) * sky;
    light += BOUNCE_COLOUR * max(dot(normal, BOUNCE), 0.0) * sky;
    float open = sky * sky;
    light += RIM_COLOUR * max(dot(normal, RIM), 0.0) * open;

    float aligned = clamp(dot(normal, normalize(key_light + towards_eye)), 0.0, 1.0);
    float tight = gloss * gloss;
    float shine = (0.045 + 0.06 * gloss) * lobe(aligned, 7.0) +
                  0.55 * tight * lobe(aligned, 12.0 + 220.0 * tight * gloss);
    float grazing = 1.0 - max(dot(normal, towards_eye), 0.0);
    grazing *= grazing;
    // What a glaze mirrors does not reach the body. This parts white clay from a pale backdrop.
    light *= 1.0 - 0.75 * gloss * gloss * grazing;
    vec3 total = colour * light + KEY_COLOUR * shine * key +
                 SKY_COLOUR * (0.08 + 0.15 * gloss) * grazing * grazing * open;
    // A shoulder keeps the form in bright porcelain.
    vec3 over = max(total - 0.7, 0.0);
    return sqrt(min(total, 0.7) + over / (1.0 + over / 0.3));
}

// Half a step of noise hides the bands of so slow a gradient.
vec4 backdrop_at(vec2 uv, float shade) {
    float noise = fract(dot(gl_FragCoord.xy, vec2(0.754878, 0.569840))) - 0.5;
    return vec4(mix(backdrop_bottom, backdrop_top, uv.y) * shade + noise / 255.0, 1.0);
}

// The share of a target's pixel that lies within a shape, from its distance in logical pixels.
float coverage(float outside) {
    return clamp(0.5 - outside * window.z, 0.0, 1.0);
}

// A shape with a faint dark edge, so that it shows on any colour. Premultiplied.
vec4 outlined(float outside, vec3 colour) {
    float core = coverage(outside);
    float edge = 0.4 * (1.0 - smoothstep(0.3, 1.8, outside));
    return vec4(colour * core, mix(edge, 1.0, core));
}

// From the centre of the depths' texel at `uv`, since a ray from beside it would miss the surface.
vec3 surface_at(vec2 uv) {
    vec2 size = vec2(textureSize(depths, 0));
    vec2 centred = (floor(uv * size + 0.25) + 0.5) / size;
    return ray_at(centred) * depth_at(centred);
}

// The normal, and the role of the mesh or 0.
vec4 normal_at(vec2 uv) {
    vec4 stored = textureLod(normals, uv, 0.0);
    return vec4(2.0 * stored.xyz - 1.0, floor(3.0 * stored.a + 0.5));
}

// How many logical pixels a surface point lies from where a field is 0, given its value there and
// its gradient.
float pixels_from(float value, vec3 gradient, vec3 point, vec3 normal) {
    vec3 ray = point / -point.z;
    float slant = min(dot(ray, normal), -0.12);
    vec2 change = gradient.xy - normal.xy * dot(gradient, ray) / slant;
    return abs(value) / (pixel_at(-point.z) * max(length(change), 0.15));
}
