// The whole C++ API, but for the thread adapters in frusta/adapters/.
#pragma once

#include <frusta/baked_store.hpp>
#include <frusta/cameras.hpp>
#include <frusta/frustum.hpp>
#include <frusta/instances.hpp>
#include <frusta/linear_depth.hpp>
#include <frusta/lines.hpp>
#include <frusta/pixels.hpp>
#include <frusta/projector.hpp>
#include <frusta/screen_rects.hpp>
#include <frusta/screen_store.hpp>
#include <frusta/transform.hpp>
#include <frusta/triangles.hpp>
#include <frusta/unprojector.hpp>
#include <frusta/vertex_store.hpp>
#include <frusta/visible.hpp>
