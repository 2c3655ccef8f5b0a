// Views, lenses and model matrices.
#pragma once

#include <frusta/angle.hpp>
