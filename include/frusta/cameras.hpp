// Views, lenses and model matrices: `clip = lens * view * model * point`.
#pragma once

#include <frusta/angle.hpp>
#include <frusta/basis_camera.hpp>
#include <frusta/interop.hpp>
#include <frusta/lens_check.hpp>
#include <frusta/lenses.hpp>
#include <frusta/look_at.hpp>
#include <frusta/model.hpp>
#include <frusta/orbit.hpp>
#include <frusta/pinhole.hpp>
#include <frusta/view_plane.hpp>
