// The way in to kernels.ispc. Null flags are not wanted.
#include "draws/each_draw.hpp"
#include "plain_math.hpp"

extern "C" {
void ispc_planar(const bench::Camera& camera, const float* const* in, float* const* out,
                 std::uint8_t* flags, int count);
void ispc_streaming(const bench::Camera& camera, const float* const* in, float* const* out,
                    int count);
void ispc_packed(const bench::Camera& camera, const float* in, float* out, int count);
void ispc_unpacking(const bench::Camera& camera, const float* in, float* x, float* y, float* depth,
                    int count);
void ispc_strided(const bench::Camera& camera, const float* in, float* const* out, int count);
void ispc_instances(const bench::Camera& camera, const float* const* in, float* const* out,
                    int count, const float* models, int instances, std::uint8_t* flags,
                    std::uint8_t* summaries);
}

namespace bench {
namespace {

template <Work Kind, Layout In>
std::size_t run(const Job& job) {
    const auto count = static_cast<int>(job.count);
    const bool with_flags = Kind == Work::flags || Kind == Work::instances_with_flags;
    std::uint8_t* flags = with_flags ? job.flags : nullptr;
    if constexpr (Kind == Work::instances || Kind == Work::instances_with_flags) {
        ispc_instances(job.camera, job.in, job.out, count, job.models,
                       static_cast<int>(job.instances), flags, job.summaries);
        return job.instances * job.count;
    } else if constexpr (Kind == Work::project_streaming) {
        ispc_streaming(job.camera, job.in, job.out, count);
    } else if constexpr (In == Layout::packed) {
        ispc_packed(job.camera, job.in[0], job.out[0], count);
    } else if constexpr (In == Layout::vertex32) {
        ispc_strided(job.camera, job.in[0], job.out, count);
    } else {
        ispc_planar(job.camera, job.in, job.out, flags, count);
    }
    return job.count;
}

template <Work Kind, Layout In = Layout::planar, Layout Out = Layout::planar>
void add_kernel(const Registry& registry, const char* name = "ISPC") {
    registry.add(name, Peer{Kind, In, Out, run<Kind, In>});
}

template <Layout Out>
struct IspcDraw : VertexLoop<PlainMath, Layout::packed, Out> {
    static void run(const Camera& camera, const Job& job, std::size_t first, void* /*flags*/) {
        const auto count = static_cast<int>(job.count);
        if constexpr (Out == Layout::packed) {
            ispc_packed(camera, job.in[0], job.out[0] + 3 * first, count);
        } else {
            ispc_unpacking(camera, job.in[0], job.out[0] + first, job.out[1] + first,
                           job.out[2] + first, count);
        }
    }
};

const PeerFamily ispc_peers([](const Registry& registry) {
    add_kernel<Work::project>(registry);
    add_kernel<Work::project, Layout::packed, Layout::packed>(registry);
    add_kernel<Work::project, Layout::vertex32>(registry);
    add_kernel<Work::project_streaming>(registry, "ISPC, streaming stores");
    add_kernel<Work::flags>(registry);
    registry.add("ISPC", project_each_draw<IspcDraw<Layout::planar>>);
    registry.add("ISPC", project_each_draw<IspcDraw<Layout::packed>>);
    add_kernel<Work::instances>(registry);
    add_kernel<Work::instances_with_flags>(registry);
});

} // namespace
} // namespace bench
