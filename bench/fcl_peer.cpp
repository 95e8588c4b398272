// The work itself is in FCL's own library, which holds these templates for doubles.
#include "fcl_peer.h"

#include <fcl/geometry/bvh/BVH_model.h>
#include <fcl/math/bv/OBBRSS.h>
#include <fcl/narrowphase/collision_request.h>
#include <fcl/narrowphase/collision_result.h>

// Its header would bring in every pair of shapes, which takes several times as long to compile.
namespace fcl {
template <typename S>
std::size_t collide(const CollisionGeometry<S> *a, const Transform3<S> &at_a,
                    const CollisionGeometry<S> *b, const Transform3<S> &at_b,
                    const CollisionRequest<S> &request, CollisionResult<S> &result);
}

struct fcl_mesh {
    fcl::BVHModel<fcl::OBBRSSd> model;
};

fcl_mesh *fcl_mesh_create(const glaise_mesh *mesh) {
    std::vector<fcl::Vector3d> vertices;
    std::vector<fcl::Triangle> triangles;
    const float *p = glaise_mesh_positions(mesh);
    for (size_t i = 0; i < glaise_mesh_vertex_count(mesh); i++, p += 3) {
        vertices.emplace_back(p[0], p[1], p[2]);
    }
    const uint32_t *t = glaise_mesh_indices(mesh);
    for (size_t i = 0; i < glaise_mesh_triangle_count(mesh); i++, t += 3) {
        triangles.emplace_back(t[0], t[1], t[2]);
    }
    auto *made = new fcl_mesh;
    made->model.beginModel();
    made->model.addSubModel(vertices, triangles);
    made->model.endModel();
    return made;
}

void fcl_mesh_destroy(fcl_mesh *mesh) {
    delete mesh;
}

static fcl::Transform3d transform(glaise_pose pose) {
    glaise_quat q = pose.rotation;
    fcl::Transform3d at = fcl::Transform3d::Identity();
    at.linear() = fcl::Quaterniond(q.w, q.x, q.y, q.z).toRotationMatrix();
    at.translation() = fcl::Vector3d(pose.position.x, pose.position.y, pose.position.z);
    return at;
}

bool fcl_meshes_cross(const fcl_mesh *a, glaise_pose pose_a, const fcl_mesh *b,
                      glaise_pose pose_b) {
    fcl::CollisionResultd result;
    return fcl::collide<double>(&a->model, transform(pose_a), &b->model, transform(pose_b),
                                fcl::CollisionRequestd(1, false), result) > 0;
}

size_t fcl_mesh_contacts(const fcl_mesh *a, glaise_pose pose_a, const fcl_mesh *b,
                         glaise_pose pose_b, glaise_pair *pairs, size_t room) {
    static fcl::CollisionResultd result; // keeps its memory, as our side does
    result.clear();
    size_t count = fcl::collide<double>(&a->model, transform(pose_a), &b->model, transform(pose_b),
                                        fcl::CollisionRequestd(SIZE_MAX, true), result);
    for (size_t i = 0; pairs && i < count && i < room; i++) {
        const fcl::Contactd &contact = result.getContact(i);
        pairs[i] = {static_cast<uint32_t>(contact.b1), static_cast<uint32_t>(contact.b2)};
    }
    return count;
}
