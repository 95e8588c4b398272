// Meshing, holding and saving a ball of radius 200 cells.
#include "bench.h"
#include "openvdb_peer.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const double RADIUS = 200;

void bench_meshing(void) {
    glaise_clay *clay = bench_ball(RADIUS);
    peer_grid *peer = peer_ball(RADIUS);
    double ours[RUNS];
    double theirs[RUNS];
    for (int run = 0; run < RUNS; run++) {
        double start = now();
        glaise_mesh *mesh;
        must(glaise_clay_mesh(clay, NULL, &mesh, &bench_error));
        size_t triangles = glaise_mesh_triangle_count(mesh);
        glaise_mesh_destroy(mesh);
        ours[run] = now() - start;
        start = now();
        size_t peer_triangles = peer_mesh(peer);
        theirs[run] = now() - start;
        if (fabs((double)triangles / (double)peer_triangles - 1) > 0.01) {
            bench_fail("the two meshes of the ball differ in size");
        }
    }
    report("mesh a ball: times as fast", median(theirs) / median(ours), AT_LEAST, 4,
           "%.1f ms against %.1f", median(ours), median(theirs));
    peer_destroy(peer);
    glaise_clay_destroy(clay);
}

static double take_size(const char *path) {
    struct stat facts;
    if (stat(path, &facts) != 0 || unlink(path) != 0) {
        bench_fail("a saved file is missing");
    }
    return (double)facts.st_size;
}

static void compare_files(const glaise_clay *clay, peer_grid *peer) {
    char folder[] = P_tmpdir "/glaise-bench-XXXXXX";
    if (!mkdtemp(folder)) {
        bench_fail("could not make a temporary folder");
    }
    char path[sizeof folder + 16];
    snprintf(path, sizeof path, "%s/ball.glaise", folder);
    glaise_document *document;
    must(glaise_document_create(bench_context, &document, &bench_error));
    must(glaise_document_add_piece(document, "ball", clay, &bench_error));
    must(glaise_document_save(document, path, NULL, NULL, &bench_error));
    glaise_document_destroy(document);
    double ours = take_size(path);
    snprintf(path, sizeof path, "%s/ball.vdb", folder);
    peer_save(peer, path);
    double theirs = take_size(path);
    rmdir(folder);
    report("file size: times half floats", ours / theirs, AT_MOST, 0.5, "%.2f MB against %.2f",
           ours / 1e6, theirs / 1e6);
}

void bench_storage(void) {
    size_t before = glaise_context_memory_used(bench_context);
    glaise_clay *clay = bench_ball(RADIUS);
    peer_grid *peer = peer_ball(RADIUS);
    double ours = (double)(glaise_context_memory_used(bench_context) - before);
    double theirs = (double)peer_memory(peer);
    report("memory: times as much", ours / theirs, AT_MOST, 0.6, "%.1f MB against %.1f", ours / 1e6,
           theirs / 1e6);
    compare_files(clay, peer);
    peer_destroy(peer);
    glaise_clay_destroy(clay);
}
