// Each chunk is claimed by the joints whose bones are nearest through the clay. The claims then
// diffuse about as far as the limb is thick, much as in Baran and Popovic's bone heat (2007).
#include "clay/pose/weights.h"

#include "base/error.h"

#include <glaise/geometry.h>

#include <string.h>

// A claim fades by 1/e over this share of the limb's radius, at a softness of 1.
static const double FADING = 0.7;

// Weaker weights are dropped, so that clay far from a joint is exactly rigid.
static const float LEAST_WEIGHT = 0.02F;

static const float SETTLED = 1e-4F;
enum { MOST_SWEEPS = 1000 };

typedef struct claimed {
    double nearest, depth; // to any bone, and to the surface
    double claims;         // of all the joints
    double pull, links;    // to its claim, and to its neighbours
    float weight, inflow;
} claimed;

typedef struct weighing {
    lattice *lattice;
    const bone_list *bones;
    ARRAY(int) joints; // that have bones
    float *distances;  // for each of those, of each chunk
    claimed *chunks;
    float *node_sums, *node_counts;
    chunk_walk walk;
} weighing;

static double bone_distance(const glaise_rig_bone *bone, glaise_vec3 point) {
    glaise_segment line = {bone->from, bone->to};
    return glaise_vec3_distance(point,
                                glaise_segment_at(line, glaise_segment_nearest(line, point)));
}

bool weights_seed(lattice *l, const glaise_rig_bone *bone) {
    int steps = (int)glaise_vec3_distance(bone->from, bone->to) + 1;
    int last = NO_CHUNK;
    for (int i = 0; i <= steps; i++) {
        int c =
            chunk_near_point(&l->cut, glaise_vec3_lerp(bone->from, bone->to, (double)i / steps));
        for (int around = 0; c != NO_CHUNK && c != last && around < AROUND; around++) {
            int other = around == AROUND_SELF ? c : lattice_neighbour(l, c, around);
            if (other != NO_CHUNK) {
                glaise_vec3 center = cube_center(l->cut.side, l->cut.chunks.items[other].cube);
                l->cells[other].remoteness =
                    fmin(l->cells[other].remoteness, bone_distance(bone, center));
            }
        }
        last = c == NO_CHUNK ? last : c;
    }
    return last != NO_CHUNK;
}

static float *distances_of(const weighing *job, size_t slot) {
    return job->distances + slot * (size_t)job->lattice->cell_count;
}

static size_t slot_of(const weighing *job, int joint) {
    size_t slot = 0;
    while (slot < job->joints.count && job->joints.items[slot] != joint) {
        slot++;
    }
    return slot;
}

static void measure_depths(weighing *job) {
    lattice *l = job->lattice;
    for (int c = 0; c < l->cell_count; c++) {
        double fill = l->cut.chunks.items[c].fill;
        bool outer = fill < 1;
        for (int around = 0; around < AROUND; around++) {
            outer |= lattice_neighbour(l, c, around) == NO_CHUNK;
        }
        l->cells[c].per_reach = 1;
        l->cells[c].remoteness = outer ? (fill - 0.5) * l->cut.side : INFINITY;
    }
    lattice_spread_remoteness(l, INFINITY);
    for (int c = 0; c < l->cell_count; c++) {
        job->chunks[c] = (claimed){.nearest = INFINITY, .depth = l->cells[c].remoteness};
    }
}

static void measure_distances(weighing *job, size_t slot) {
    lattice *l = job->lattice;
    for (int c = 0; c < l->cell_count; c++) {
        l->cells[c].remoteness = INFINITY;
    }
    for (size_t i = 0; i < job->bones->count; i++) {
        if (job->bones->items[i].joint == job->joints.items[slot]) {
            weights_seed(l, &job->bones->items[i]);
        }
    }
    lattice_spread_remoteness(l, INFINITY);
    for (int c = 0; c < l->cell_count; c++) {
        distances_of(job, slot)[c] = (float)l->cells[c].remoteness;
        job->chunks[c].nearest = fmin(job->chunks[c].nearest, distances_of(job, slot)[c]);
    }
}

// A part with no bone in it, such as an eye, goes whole with the bone that is nearest to it.
static void adopt_island(weighing *job, int first) {
    const glaise_rig_bone *best = job->bones->items;
    double least = INFINITY;
    chunk_walk_start(&job->walk, first);
    for (int c = chunk_walk_next(&job->walk); c != NO_CHUNK; c = chunk_walk_next(&job->walk)) {
        chunk_walk_spread(&job->walk, job->lattice, c);
        for (size_t i = 0; i < job->bones->count; i++) {
            const glaise_rig_bone *bone = &job->bones->items[i];
            double distance = bone_distance(bone, job->lattice->cut.chunks.items[c].center);
            best = distance < least ? bone : best;
            least = fmin(least, distance);
        }
    }
    for (int i = 0; i < job->walk.count; i++) {
        job->chunks[job->walk.queue[i]].nearest = 0;
        distances_of(job, slot_of(job, best->joint))[job->walk.queue[i]] = 0;
    }
}

// Bones that are almost as near share a chunk, which hides the steps between cubes.
static double claim_of(const weighing *job, size_t slot, int c) {
    double further = distances_of(job, slot)[c] - job->chunks[c].nearest;
    return fmax(1 - 2 * further / job->lattice->cut.side, 0);
}

static double link_strength(const lattice *l, chunk_link link) {
    return fmin(l->cut.chunks.items[link.low].fill, l->cut.chunks.items[link.high].fill) + 0.1;
}

static void prepare_diffusion(weighing *job, double softness) {
    const lattice *l = job->lattice;
    for (int c = 0; c < l->cell_count; c++) {
        claimed *s = &job->chunks[c];
        if (isinf(s->nearest)) {
            adopt_island(job, c);
        }
        double reach = fmax(softness * FADING * (s->nearest + s->depth) / l->cut.side, 0.5);
        s->pull = (l->cut.chunks.items[c].fill + 0.1) / (reach * reach);
        for (size_t slot = 0; slot < job->joints.count; slot++) {
            s->claims += claim_of(job, slot, c);
        }
    }
    for (size_t i = 0; i < l->cut.links.count; i++) {
        chunk_link link = l->cut.links.items[i];
        job->chunks[link.low].links += link_strength(l, link);
        job->chunks[link.high].links += link_strength(l, link);
    }
}

// Jacobi's method, which favours no direction, so that a symmetric figure stays symmetric.
static void diffuse(weighing *job, size_t slot) {
    const lattice *l = job->lattice;
    float *claims = distances_of(job, slot);
    for (int c = 0; c < l->cell_count; c++) {
        job->chunks[c].weight = claims[c] = (float)(claim_of(job, slot, c) / job->chunks[c].claims);
    }
    float change = 1;
    for (int sweep = 0; sweep < MOST_SWEEPS && change > SETTLED; sweep++) {
        for (size_t i = 0; i < l->cut.links.count; i++) {
            chunk_link link = l->cut.links.items[i];
            float strength = (float)link_strength(l, link);
            job->chunks[link.low].inflow += strength * job->chunks[link.high].weight;
            job->chunks[link.high].inflow += strength * job->chunks[link.low].weight;
        }
        change = 0;
        for (int c = 0; c < l->cell_count; c++) {
            claimed *s = &job->chunks[c];
            float weight = (float)((s->pull * claims[c] + s->inflow) / (s->pull + s->links));
            change = fmaxf(change, fabsf(weight - s->weight));
            s->weight = weight;
            s->inflow = 0;
        }
    }
}

static void offer(influences *node, int joint, float weight) {
    for (int i = MOST_INFLUENCES; i >= 0 && weight > node->weights[i]; i--) {
        if (i < MOST_INFLUENCES) {
            node->joints[i + 1] = node->joints[i];
            node->weights[i + 1] = node->weights[i];
        }
        node->joints[i] = joint;
        node->weights[i] = weight;
    }
}

static void give_to_nodes(const weighing *job, int joint, influences *nodes) {
    const lattice *l = job->lattice;
    memset(job->node_sums, 0, (size_t)l->node_count * sizeof *job->node_sums);
    memset(job->node_counts, 0, (size_t)l->node_count * sizeof *job->node_counts);
    for (int i = 0; i < 8 * l->cell_count; i++) {
        job->node_sums[l->cells[i / 8].nodes[i % 8]] += job->chunks[i / 8].weight;
        job->node_counts[l->cells[i / 8].nodes[i % 8]] += 1;
    }
    for (int node = 0; node < l->node_count; node++) {
        offer(&nodes[node], joint, job->node_sums[node] / job->node_counts[node]);
    }
}

// Taking the first weight that is dropped from the rest leaves no step where the ranks change.
static void normalise(influences *node) {
    float dropped =
        fminf(fmaxf(node->weights[MOST_INFLUENCES], LEAST_WEIGHT), 0.9F * node->weights[0]);
    float sum = 0;
    for (int i = 0; i < MOST_INFLUENCES; i++) {
        node->weights[i] = fmaxf(node->weights[i] - dropped, 0);
        sum += node->weights[i];
    }
    for (int i = 0; i < MOST_INFLUENCES; i++) {
        node->weights[i] /= sum;
    }
}

static glaise_status weigh(weighing *job, double softness, influences *nodes,
                           const glaise_monitor *monitor, glaise_error *error) {
    size_t count = job->joints.count;
    measure_depths(job);
    for (size_t slot = 0; slot < count; slot++) {
        TRY(monitor_progress(monitor, "rigging", 0.5 * (double)slot / (double)count, error));
        measure_distances(job, slot);
    }
    prepare_diffusion(job, softness);
    for (size_t slot = 0; slot < count; slot++) {
        TRY(monitor_progress(monitor, "rigging", 0.5 + 0.5 * (double)slot / (double)count, error));
        diffuse(job, slot);
        give_to_nodes(job, job->joints.items[slot], nodes);
    }
    for (int node = 0; node < job->lattice->node_count; node++) {
        normalise(&nodes[node]);
    }
    return GLAISE_OK;
}

glaise_status weights_find(lattice *l, const bone_list *bones, double softness, influences *nodes,
                           const glaise_monitor *monitor, glaise_error *error) {
    weighing job = {.lattice = l, .bones = bones};
    bool made = chunk_walk_create(&job.walk, l);
    for (size_t i = 0; made && i < bones->count; i++) {
        made = slot_of(&job, bones->items[i].joint) < job.joints.count ||
               ARRAY_PUSH(&job.joints, bones->items[i].joint);
    }
    job.distances = array_allocate(job.joints.count * (size_t)l->cell_count, sizeof(float));
    job.chunks = array_allocate((size_t)l->cell_count, sizeof *job.chunks);
    job.node_sums = array_allocate((size_t)l->node_count, sizeof(float));
    job.node_counts = array_allocate((size_t)l->node_count, sizeof(float));
    glaise_status status = made && job.distances && job.chunks && job.node_sums && job.node_counts
                               ? weigh(&job, softness, nodes, monitor, error)
                               : fail_memory(error);
    chunk_walk_release(&job.walk);
    free(job.joints.items);
    free(job.distances);
    free(job.chunks);
    free(job.node_sums);
    free(job.node_counts);
    return status;
}
