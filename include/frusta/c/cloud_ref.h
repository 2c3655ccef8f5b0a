/* The first arguments of the calls for viewers: either kind of camera, and either kind of cloud. */
#ifndef FRUSTA_C_CLOUD_REF_H
#define FRUSTA_C_CLOUD_REF_H

#include <frusta/c/baked_store.h>
#include <frusta/c/calibrated_camera.h>

/* Either kind of camera. Set one member, and leave the other null. */
typedef struct frusta_camera_ref {
    const frusta_projector* projector;
    const frusta_calibrated_camera* calibrated;
} frusta_camera_ref;

/* Either kind of cloud. Set one member, and leave the other null. */
typedef struct frusta_cloud_ref {
    const frusta_positions* positions;
    const frusta_baked_store* baked;
} frusta_cloud_ref;

#endif
