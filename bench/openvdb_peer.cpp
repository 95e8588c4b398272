#include "openvdb_peer.h"

#include <openvdb/openvdb.h>
#include <openvdb/tools/LevelSetAdvect.h>
#include <openvdb/tools/LevelSetSphere.h>
#include <openvdb/tools/MeshToVolume.h>
#include <openvdb/tools/VolumeToMesh.h>
#include <tbb/global_control.h>

using openvdb::Coord;
using openvdb::CoordBBox;
using openvdb::FloatGrid;
using Leaf = openvdb::FloatTree::LeafNodeType;

struct peer_grid {
    FloatGrid::Ptr grid;
};

namespace {

constexpr float HALF_WIDTH = 3;

size_t count_triangles(const FloatGrid &grid) {
    std::vector<openvdb::Vec3s> points;
    std::vector<openvdb::Vec4I> quads;
    openvdb::tools::volumeToMesh(grid, points, quads);
    return 2 * quads.size();
}

template <typename Visit> void for_leaf_origins(const CoordBBox &box, Visit visit) {
    const int side = Leaf::DIM;
    const Coord first = box.min() & ~(side - 1);
    for (int x = first.x(); x <= box.max().x(); x += side) {
        for (int y = first.y(); y <= box.max().y(); y += side) {
            for (int z = first.z(); z <= box.max().z(); z += side) {
                visit(Coord(x, y, z));
            }
        }
    }
}

void carve_leaf(Leaf &leaf, CoordBBox box, const openvdb::Vec3s &center, float radius) {
    box.intersect(leaf.getNodeBoundingBox());
    float *values = leaf.buffer().data();
    for (const Coord &cell : box) {
        const openvdb::Index offset = Leaf::coordToOffset(cell);
        const float carved = std::min(radius - (cell.asVec3s() - center).length(), HALF_WIDTH);
        if (carved > values[offset]) {
            values[offset] = carved;
            leaf.setActiveState(offset, carved < HALF_WIDTH);
        }
    }
}

// The velocity that curls the X axis, as time goes from 0 to 1. It has no divergence, so an exact
// method would keep the volume.
struct Curl {
    using VectorType = openvdb::Vec3f;
    double last_curvature;
    openvdb::math::Transform identity;

    const openvdb::math::Transform &transform() const {
        return identity;
    }

    VectorType operator()(const openvdb::Vec3d &at, float time) const {
        const double axis = 1 / (last_curvature * std::max(double(time), 1e-3)); // its radius
        const double below = axis - at.y();
        const double squared = at.x() * at.x() + below * below;
        const double along = axis * std::atan2(at.x(), below);
        const double outward = -axis * (axis * axis + squared) / (2 * squared);
        return VectorType(openvdb::Vec3d(outward * at.x() + along * below,
                                         along * at.x() - outward * below - axis * axis, 0) *
                          last_curvature);
    }

    VectorType operator()(const Coord &at, float time) const {
        return (*this)(at.asVec3d(), time);
    }
};

} // namespace

void peer_start(int threads) {
    static tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    openvdb::initialize();
}

const char *peer_version(void) {
    return openvdb::getLibraryVersionString();
}

peer_grid *peer_ball(double radius) {
    return new peer_grid{openvdb::tools::createLevelSetSphere<FloatGrid>(
        float(radius), openvdb::Vec3f(0), 1, HALF_WIDTH)};
}

peer_grid *peer_voxelise(const float *positions, size_t vertex_count, const uint32_t *indices,
                         size_t triangle_count, double cell) {
    std::vector<openvdb::Vec3s> points(vertex_count);
    std::vector<openvdb::Vec3I> triangles(triangle_count);
    for (size_t i = 0; i < vertex_count; i++) {
        points[i] = openvdb::Vec3s(positions + 3 * i);
    }
    for (size_t i = 0; i < triangle_count; i++) {
        triangles[i] = openvdb::Vec3I(indices + 3 * i);
    }
    auto transform = openvdb::math::Transform::createLinearTransform(cell);
    return new peer_grid{
        openvdb::tools::meshToLevelSet<FloatGrid>(*transform, points, triangles, HALF_WIDTH)};
}

void peer_destroy(peer_grid *grid) {
    delete grid;
}

size_t peer_mesh(const peer_grid *grid) {
    return count_triangles(*grid->grid);
}

size_t peer_dab(peer_grid *grid, const double center[3], double radius) {
    const openvdb::Vec3d middle(center);
    const CoordBBox changed(Coord::ceil(middle - (radius + HALF_WIDTH)),
                            Coord::floor(middle + (radius + HALF_WIDTH)));
    auto accessor = grid->grid->getAccessor();
    for_leaf_origins(changed, [&](const Coord &origin) {
        if (accessor.probeLeaf(origin) || accessor.getValue(origin) < 0) {
            carve_leaf(*accessor.touchLeaf(origin), changed, middle, float(radius));
        }
    });
    // volumeToMesh takes a whole grid, so it gets a copy of the leaves. Only the changed cells stay
    // active, or it would also mesh the cut faces of the copy.
    FloatGrid local(HALF_WIDTH);
    local.setGridClass(openvdb::GRID_LEVEL_SET);
    for_leaf_origins(changed.expandBy(1), [&](const Coord &origin) {
        if (const Leaf *leaf = accessor.probeConstLeaf(origin)) {
            Leaf *copy = new Leaf(*leaf);
            if (!changed.isInside(copy->getNodeBoundingBox())) {
                for (auto cell = leaf->cbeginValueOn(); cell; ++cell) {
                    copy->setActiveState(cell.pos(), changed.isInside(cell.getCoord()));
                }
            }
            local.tree().addLeaf(copy);
        }
    });
    return count_triangles(local);
}

void peer_bend(peer_grid *grid, double curvature) {
    const Curl field{curvature, {}};
    openvdb::tools::LevelSetAdvection<FloatGrid, Curl>(*grid->grid, field).advect(0, 1);
}

double peer_volume(const peer_grid *grid) {
    std::vector<openvdb::Vec3s> points;
    std::vector<openvdb::Vec4I> quads;
    openvdb::tools::volumeToMesh(*grid->grid, points, quads);
    double sum = 0;
    for (const openvdb::Vec4I &quad : quads) {
        const openvdb::Vec3d a(points[quad[0]]), b(points[quad[1]]), c(points[quad[2]]),
            d(points[quad[3]]);
        sum += (a + b + c + d).dot((c - a).cross(d - b)) / 24;
    }
    return std::abs(sum);
}

double peer_distance(const peer_grid *grid, const double point[3]) {
    return grid->grid->tree().getValue(Coord::round(openvdb::Vec3d(point)));
}

size_t peer_memory(const peer_grid *grid) {
    return grid->grid->memUsage();
}

void peer_save(peer_grid *grid, const char *path) {
    grid->grid->setSaveFloatAsHalf(true);
    openvdb::io::File(path).write({grid->grid});
}
