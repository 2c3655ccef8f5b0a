// The ISPC peer. The structs mirror those in vertex_job.hpp, and ispc.cpp declares the exports.

struct Camera {
    float matrix[16];
    float scale[4];
    float offset[4];
};

struct Vertex {
    float clip[4];
    float window[3];
};

typedef const uniform float* uniform Input;
typedef uniform float* uniform Output;

// The camera is varying: a uniform one would be broadcast again for every gang of vertices.
static inline Vertex project(const varying Camera& camera, float x, float y, float z) {
    Vertex v;
    for (uniform int i = 0; i < 4; ++i) {
        v.clip[i] = camera.matrix[12 + i] + camera.matrix[i] * x + camera.matrix[4 + i] * y +
                    camera.matrix[8 + i] * z;
    }
    const float inv_w = 1.0f / v.clip[3];
    for (uniform int i = 0; i < 3; ++i) {
        v.window[i] = v.clip[i] * inv_w * camera.scale[i] + camera.offset[i];
    }
    return v;
}

static inline int classify(const Vertex& v) {
    const float x = v.clip[0], y = v.clip[1], z = v.clip[2], w = v.clip[3];
    const int flags = select(x < -w, 0x01, 0) | select(x > w, 0x02, 0) | select(y < -w, 0x04, 0) |
                      select(y > w, 0x08, 0) | select(z < 0, 0x10, 0) | select(z > w, 0x20, 0) |
                      select(w < 0x1p-126, 0x40, 0);
    return select(abs(x) + abs(y) + abs(z) + abs(w) < 0x1p126, flags, 0x80);
}

// Returns, for each lane, the OR of its flags, and above it the OR of their complements.
static inline int project_planes(const varying Camera& camera, Input x, Input y, Input z,
                                 Output out_x, Output out_y, Output out_depth,
                                 uniform bool with_flags, uniform uint8 flags[],
                                 uniform int count) {
    int seen = 0;
    foreach (i = 0 ... count) {
        const Vertex v = project(camera, x[i], y[i], z[i]);
        out_x[i] = v.window[0];
        out_y[i] = v.window[1];
        out_depth[i] = v.window[2];
        if (with_flags) {
            const int bits = classify(v);
            flags[i] = (uint8)bits;
            seen |= bits | (~bits << 8);
        }
    }
    return seen;
}

export void ispc_planar(const uniform Camera& shared, Input from[], Output out[],
                        uniform uint8 flags[], uniform int count) {
    const varying Camera camera = shared;
    if (flags == NULL) {
        project_planes(camera, from[0], from[1], from[2], out[0], out[1], out[2], false, NULL, count);
    } else {
        project_planes(camera, from[0], from[1], from[2], out[0], out[1], out[2], true, flags, count);
    }
}

export void ispc_streaming(const uniform Camera& shared, Input from[], Output out[],
                           uniform int count) {
    const varying Camera camera = shared;
    Input x = from[0], y = from[1], z = from[2];
    Output out_x = out[0], out_y = out[1], out_depth = out[2];
    uniform int i = 0;
    for (; i + programCount <= count; i += programCount) {
        const Vertex v =
            project(camera, x[i + programIndex], y[i + programIndex], z[i + programIndex]);
        streaming_store(out_x + i, v.window[0]);
        streaming_store(out_y + i, v.window[1]);
        streaming_store(out_depth + i, v.window[2]);
    }
    project_planes(camera, x + i, y + i, z + i, out_x + i, out_y + i, out_depth + i, false, NULL,
                   count - i);
    memory_barrier();
}

export void ispc_packed(const uniform Camera& shared, uniform float from[], Output out,
                        uniform int count) {
    const varying Camera camera = shared;
    uniform int whole = 0;
    for (; whole + programCount <= count; whole += programCount) {
        float x, y, z;
        aos_to_soa3(from + 3 * whole, &x, &y, &z);
        const Vertex v = project(camera, x, y, z);
        soa_to_aos3(v.window[0], v.window[1], v.window[2], out + 3 * whole);
    }
    foreach (i = whole ... count) {
        const Vertex v = project(camera, from[3 * i], from[3 * i + 1], from[3 * i + 2]);
        for (uniform int axis = 0; axis < 3; ++axis) {
            out[3 * i + axis] = v.window[axis];
        }
    }
}

export void ispc_unpacking(const uniform Camera& shared, uniform float from[], Output out_x,
                           Output out_y, Output out_depth, uniform int count) {
    const varying Camera camera = shared;
    uniform int whole = 0;
    for (; whole + programCount <= count; whole += programCount) {
        float x, y, z;
        aos_to_soa3(from + 3 * whole, &x, &y, &z);
        const Vertex v = project(camera, x, y, z);
        out_x[whole + programIndex] = v.window[0];
        out_y[whole + programIndex] = v.window[1];
        out_depth[whole + programIndex] = v.window[2];
    }
    foreach (i = whole ... count) {
        const Vertex v = project(camera, from[3 * i], from[3 * i + 1], from[3 * i + 2]);
        out_x[i] = v.window[0];
        out_y[i] = v.window[1];
        out_depth[i] = v.window[2];
    }
}

export void ispc_strided(const uniform Camera& shared, Input from, Output out[], uniform int count) {
    const varying Camera camera = shared;
    Output out_x = out[0], out_y = out[1], out_depth = out[2];
    foreach (i = 0 ... count) {
        const Vertex v = project(camera, from[8 * i], from[8 * i + 1], from[8 * i + 2]);
        out_x[i] = v.window[0];
        out_y[i] = v.window[1];
        out_depth[i] = v.window[2];
    }
}

static inline uniform float<4> column(Input matrix, uniform int i) {
    const uniform float<4> values = {matrix[4 * i], matrix[4 * i + 1], matrix[4 * i + 2],
                                     matrix[4 * i + 3]};
    return values;
}

static inline void project_instances(const uniform Camera& shared, Input from[], Output out[],
                                     uniform int count, Input models, uniform int instances,
                                     uniform bool with_flags, uniform uint8 flags[],
                                     uniform uint8 summaries[]) {
    const uniform Camera world = shared;
    varying Camera camera = shared;
    Input x = from[0], y = from[1], z = from[2];
    Output out_x = out[0], out_y = out[1], out_depth = out[2];
    for (uniform int i = 0; i < instances; ++i) {
        for (uniform int c = 0; c < 4; ++c) {
            Input m = models + 16 * i + 4 * c;
            const uniform float<4> product =
                column(world.matrix, 0) * m[0] + column(world.matrix, 1) * m[1] +
                column(world.matrix, 2) * m[2] + column(world.matrix, 3) * m[3];
            for (uniform int row = 0; row < 4; ++row) {
                camera.matrix[4 * c + row] = product[row];
            }
        }
        const uniform int first = i * count;
        int seen = project_planes(camera, x, y, z, out_x + first, out_y + first, out_depth + first,
                                  with_flags, flags + first, count);
        if (with_flags) {
            for (uniform int step = programCount / 2; step > 0; step /= 2) {
                seen |= shuffle(seen, programIndex ^ step);
            }
            summaries[2 * i] = (uniform uint8)extract(seen, 0);
            summaries[2 * i + 1] = (uniform uint8)~(extract(seen, 0) >> 8);
        }
    }
}

export void ispc_instances(const uniform Camera& camera, Input from[], Output out[],
                           uniform int count, Input models, uniform int instances,
                           uniform uint8 flags[], uniform uint8 summaries[]) {
    if (flags == NULL) {
        project_instances(camera, from, out, count, models, instances, false, NULL, NULL);
    } else {
        project_instances(camera, from, out, count, models, instances, true, flags, summaries);
    }
}
