#include "sweep.hpp"

#include "calls.hpp"
#include "compare/arena.hpp"
#include "destination.hpp"

#include <frusta/mesh.hpp>

#include <algorithm>
#include <iostream>
#include <stdexcept>

namespace bench {
namespace {

/// In the order of `OutputForm`.
constexpr const char* output_names[] = {"planar", "packed", "in-struct", "xy", "flags"};

/// Up to this many pairings are timed at more than a glance.
constexpr std::size_t few_pairings = 16;

struct Chosen {
    const SweptCall* call;
    std::size_t in;
    OutputForm out;
    Pairing result;
};

std::vector<Chosen> choose(const std::vector<SweptCall>& calls, const LayoutChoice& choice) {
    const auto lists = [](const std::vector<std::string>& names, const char* name) {
        return std::ranges::count(names, name) != 0;
    };
    std::vector<Chosen> chosen;
    for (std::size_t in = 0; in < std::size(input_forms); ++in) {
        const InputForm& form = input_forms[in];
        for (const SweptCall& call : calls) {
            const bool refused = call.kind == LoopKind::rects && form.scalar == Scalar::float64;
            for (const OutputForm out : call.outputs) {
                const char* out_name = output_names[static_cast<std::size_t>(out)];
                if (!refused && lists(choice.calls, call.name) && lists(choice.inputs, form.name) &&
                    lists(choice.outputs, out_name)) {
                    chosen.push_back({&call, in, out, {call.name, form.name, out_name, {}}});
                }
            }
        }
    }
    return chosen;
}

EitherMatrix in_either_precision(const frusta::Mat4& matrix) {
    EitherMatrix either = {};
    for (std::size_t i = 0; i < 16; ++i) {
        either.wide[i] = matrix.data()[i];
        either.narrow[i] = static_cast<float>(matrix.data()[i]);
    }
    return either;
}

/// Everything of one size, made once for all pairings.
class SweepAtSize {
public:
    SweepAtSize(std::size_t count, const Setup& setup, Effort effort)
        : setup_(setup), effort_(effort), peers_(setup.peers.tuned.all<LayoutPeer>()),
          geometry_(count),
          scratch_(frusta::scratch_size({frusta::Positions::packed(nullptr, count)}), Use::output),
          store_(frusta::VertexStore::create(count).value()) {}

    /// `chosen` is in the order of its inputs.
    void run(std::vector<Chosen>& chosen, std::size_t offset) {
        const std::size_t count = geometry_.points.size();
        const OutputMemory memory(count, offset);
        const std::string label = spell(count) + " +" + std::to_string(offset);
        for (auto each = chosen.begin(); each != chosen.end();) {
            const std::size_t form = each->in;
            const EncodedPoints in(geometry_.points, input_forms[form], offset);
            const EncodedPoints max(geometry_.box_max, input_forms[form], offset);
            for (; each != chosen.end() && each->in == form; ++each) {
                Pairing& result = each->result;
                try {
                    result.cases.push_back({label, count, time(*each, in, max, memory)});
                } catch (const std::exception& error) {
                    throw std::runtime_error(result.call + ", " + result.input + " to " +
                                             result.output + ", " + label + ": " + error.what());
                }
            }
        }
    }

private:
    const Expected& expected_of(const SweptCall& call) {
        if (!expected_.contains(&call)) {
            expected_.emplace(&call, call.answer(geometry_, call.matrix));
        }
        return expected_.at(&call);
    }

    LayoutJob job_for(const SweptCall& call, const EncodedPoints& in, const EncodedPoints& max,
                      const Destination& out) const {
        LayoutJob job = {.matrix = in_either_precision(call.matrix),
                         .to_clip = in_either_precision(camera_matrix()),
                         .planes = {},
                         .width = static_cast<float>(viewport.width),
                         .height = static_cast<float>(viewport.height),
                         .in = in.arrays(),
                         .max = max.arrays(),
                         .radii = geometry_.radii.data(),
                         .models = geometry_.models.data(),
                         .mesh_vertices = vertices_in_instance,
                         .corners = geometry_.corners.data(),
                         .scratch = scratch_.data(),
                         .out = {out.first[0], out.first[1], out.first[2], out.first[3]},
                         .count = geometry_.points.size()};
        const Camera camera = peer_camera();
        std::memcpy(job.planes, camera.planes, sizeof(job.planes));
        return job;
    }

    std::vector<Timing> time(const Chosen& chosen, const EncodedPoints& in,
                             const EncodedPoints& max, const OutputMemory& memory) {
        const SweptCall& call = *chosen.call;
        const Destination out = call.kind == LoopKind::copy ? destination_in(store_)
                                                            : memory.destination(call, chosen.out);
        const Expected& expected = expected_of(call);
        const Outputs outputs = {out.count, [&] { out.spoil(); },
                                 [&](std::size_t written) { expected.check(out, written); }};
        const CallArguments arguments = {geometry_, setup_.options, in.positions(), max.positions(),
                                         scratch_,  store_,         out.views()};
        std::vector all = {contender("frusta", Role::subject, outputs, call.bind(arguments))};
        const LayoutJob job = job_for(call, in, max, out);
        for (const auto& [name, peer] : peers_) {
            if (peer.kind == call.kind && peer.in == chosen.in && peer.out == chosen.out) {
                all.push_back(contender(name, Role::rival, outputs,
                                        [&job, run = peer.run] { return run(job); }));
            }
        }
        if (all.size() == 1) {
            throw std::runtime_error("no plain loop does this");
        }
        return check_and_time(all, effort_);
    }

    const Setup& setup_;
    Effort effort_;
    std::vector<Named<LayoutPeer>> peers_;
    Geometry geometry_;
    Buffer<float> scratch_;
    frusta::VertexStore store_;
    std::map<const SweptCall*, Expected> expected_;
};

} // namespace

LayoutChoice every_layout() {
    LayoutChoice every = {{},
                          {},
                          {std::begin(output_names), std::end(output_names)},
                          {100, 10'000, 200'000},
                          {0, 16}};
    for (const SweptCall& call : swept_calls()) {
        every.calls.emplace_back(call.name);
    }
    for (const InputForm& form : input_forms) {
        every.inputs.emplace_back(form.name);
    }
    return every;
}

std::vector<Pairing> sweep_layouts(const LayoutChoice& choice, const Setup& setup) {
    const std::vector<SweptCall> calls = swept_calls();
    std::vector<Chosen> chosen = choose(calls, choice);
    if (chosen.empty()) {
        throw std::runtime_error("none of those calls takes those layouts");
    }
    const bool checking = setup.effort == Effort::check;
    const Effort effort = chosen.size() <= few_pairings ? Effort::quick : Effort::glance;
    for (const std::size_t count : choice.sizes) {
        std::cerr << spell(count) << " vertices...\n";
        SweepAtSize sweep(Trial(setup).size(count), setup, checking ? Effort::check : effort);
        for (const std::size_t offset : choice.offsets) {
            sweep.run(chosen, offset);
        }
    }
    std::vector<Pairing> pairings(chosen.size());
    std::ranges::transform(chosen, pairings.begin(), &Chosen::result);
    return pairings;
}

} // namespace bench
