// The picture of a camera that sees all around itself.
#pragma once

#include <frusta/pinhole.hpp>

namespace frusta {

/// Columns are evenly spaced in azimuth, and rows in elevation. The angles, in radians, are those
/// of the image's outer edges. By default it holds the whole sphere, with its seam straight behind.
struct SphericalImage {
    /// In pixels.
    double width = 0;
    double height = 0;
    /// Of the bottom edge and of the top one, above the horizon.
    double min_elevation = -1.5707963267948966;
    double max_elevation = 1.5707963267948966;
    /// From straight ahead, and at most a turn apart. Azimuth grows to the right in a panorama, as
    /// longitude does. In a range image it is `atan2(y, x)`, which grows to the left.
    double min_azimuth = -3.141592653589793;
    double max_azimuth = 3.141592653589793;
    /// Limits on the distance. 0 is no limit.
    double z_near = 0;
    double z_far = 0;
    /// Where the first pixel's centre is.
    PixelCenter pixel_center = PixelCenter::integer;
};

} // namespace frusta
