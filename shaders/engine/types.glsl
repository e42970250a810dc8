// The structs that effects and the engine share. Positions and directions are in the world unless named local.
// A member's comment is its help in the editor, and interface.glsl explains the hints.

// The frame's values. The renderer fills them in by their names.
struct LimnValues {
    mat4 view;              // @view From the world to the eye
    mat4 projection;        // @view From the eye to clip space
    mat4 worldToShadow;     // From the world to the shadow map's clip space
    vec3 eye;               // @view The camera's position
    float time;             // Seconds on the timeline
    vec3 right;             // @view The camera's axis to the right
    float nearPlane;        // @view The depth of the near clip plane
    vec3 up;                // @view The camera's upward axis
    float farPlane;         // @view The depth of the far clip plane
    vec3 forward;           // @view The direction of the view
    float pixelSpan;        // @view A pixel's size in the world; in perspective, at depth 1
    vec3 sunDirection;      // Unit direction to the sun
    float pixelScale;       // @view Image pixels to a logical pixel
    vec3 sunColor;          // The sun's color times its intensity
    float shadowTexel;      // The size in the world of a shadow map's texel
    vec3 skyColor;          // Light from above
    float panoramaTurn;     // The panorama's rotation, in turns
    vec3 groundColor;       // Light from below
    float ambientIntensity; // Multiplies the light of the sky and the ground, or the panorama
    vec2 size;              // @view The image's size in pixels
    vec2 regionOrigin;      // The corner of the part of the image that is being drawn
    vec2 regionSize;        // The size of the part of the image that is being drawn
    bool orthographic;      // @view Whether the view has no perspective
    int samples;            // Samples in a pixel
    float occlusion;        // The strength of ambient occlusion
    float occlusionRadius;  // How far ambient occlusion reaches
};

// A vertex after morphing and skinning.
struct Vertex {
    vec3 world;             // Position
    vec3 normal;            // Unit normal
    vec3 smoothNormal;      // @mesh(SmoothNormals) Unit normal averaged across hard edges and seams
    vec4 tangent;           // Tangent, with handedness in w
    vec3 local;             // Position in the object's space
    vec3 localNormal;       // Normal in the object's space
    vec3 localSmoothNormal; // @mesh(SmoothNormals) Smoothed normal in the object's space
    mat4 toWorld;           // From the object's space to the world
    vec2 uv;                // The first UV set, v up
    vec2 uv2;               // The second UV set
    vec4 color;             // Vertex color; white if the mesh has none
    vec2 shift;             // A move on the screen, in image pixels
    vec4 custom;            // Free for the effect's use; starts as zero
    int id;                 // The node's number, from 1
};

// A point of a surface, or a pixel of the screen.
struct Fragment {
    vec3 world;        // @screen(SceneDepth) Position
    vec3 normal;       // @screen(SceneNormals, SceneDepth) Unit normal, flipped on a back face
    vec3 smoothNormal; // @screen(SceneNormals, SceneDepth) @mesh(SmoothNormals) Unit normal averaged across hard edges and seams
    vec4 tangent;      // Tangent, with handedness in w; zero if the mesh has none
    vec3 toEye;        // @view Unit direction to the eye
    vec3 local;        // @screen(SceneDepth) Position in the mesh at rest, so that a pattern sticks to it
    vec2 uv;           // The first UV set, v up
    vec2 uv2;          // The second UV set
    vec4 color;        // Vertex color; white if the mesh has none
    vec4 edges;        // @mesh(Edges) Coordinates that are 0 on the polygon's edges
    vec4 custom;       // What the vertex function put there
    vec2 pixel;        // @view The pixel's center, from the image's bottom left corner
    vec2 screen;       // @view The pixel's center, from 0 to 1
    float depth;       // @view @screen(SceneDepth) Distance along the view
    float scale;       // The length in the world of one of the mesh's units, along the normal
    int id;            // @screen(SceneIds, SceneDepth) The node's number, from 1
    bool front;        // Whether this is a front face
};

// Where a pixel lies with respect to the outline of the targets.
struct Silhouette {
    float distance; // Image pixels to the edge; -0.5 inside, and possibly huge beyond the declared width
    vec2 nearest;   // The nearest pixel on the edge
    bool inside;    // Whether the targets cover this place
    bool hidden;    // Whether the nearest pixel is behind an object that is no target
};

// The light of one lamp at one point.
struct Lamp {
    vec3 direction; // Toward the lamp
    vec3 color;     // What reaches the point
    vec3 unshaded;  // What would reach it with nothing in the way
};
