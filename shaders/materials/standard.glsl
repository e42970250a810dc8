#pragma effect 1
// glTF's metallic-roughness material, with all its layers. One that is off costs nothing.

#include "limn/model.glsl"

#pragma surface shade
void shade(Fragment f, inout Surface s) {
    s = modelSurface(f);
}
