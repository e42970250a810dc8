// What `#pragma surface` works with. Unlike the engine's other files, these are copied into each effect that uses them.

// What a point is made of. Colors are linear, and directions are in the world.
struct Surface {
    vec3 color;                 // @color Base color
    float alpha;                // @range(0, 1) Below 1 the surface is transparent
    float metallic;             // @range(0, 1) 1 is bare metal
    float roughness;            // @range(0, 1) 0 is a mirror
    vec3 normal;                // The normal that light sees
    vec3 emission;              // @color Light that the surface gives off
    float occlusion;            // @range(0, 1) The fraction of the ambient light that reaches the point
    float ior;                  // @group(Reflection) @label(IOR) @range(1, 3) Index of refraction
    float specular;             // @group(Reflection) @range(0, 1) Scales a non-metal's reflection
    vec3 specularColor;         // @group(Reflection) @color Tints a non-metal's reflection
    float anisotropy;           // @group(Anisotropy) @range(0, 1) Stretches highlights along the tangent
    float anisotropyRotation;   // @group(Anisotropy) @range(-180, 180) Degrees from the tangent
    vec3 tangent;               // @group(Anisotropy) The direction of the stretch
    float clearcoat;            // @group(Clearcoat) @range(0, 1) A layer of varnish
    float clearcoatRoughness;   // @group(Clearcoat) @range(0, 1) Of the varnish
    vec3 clearcoatNormal;       // @group(Clearcoat) The varnish's own normal
    vec3 sheenColor;            // @group(Sheen) @color The glow of fibers; black is none
    float sheenRoughness;       // @group(Sheen) @range(0, 1) Spreads the sheen in from the edges
    float iridescence;          // @group(Iridescence) @range(0, 1) A thin film, as on soap or oil
    float iridescenceIor;       // @group(Iridescence) @label(Iridescence IOR) @range(1, 3) The film's index of refraction
    float iridescenceThickness; // @group(Iridescence) @range(0, 1200) In nanometers
    float transmission;         // @group(Glass) @range(0, 1) 1 is glass
    float thickness;            // @group(Glass) @range(0, 2) In the mesh's units; 0 is a thin wall
    vec3 attenuationColor;      // @group(Glass) @color What is left of white after the attenuation distance
    float attenuationDistance;  // @group(Glass) @range(0, 2) In meters; 0 absorbs nothing
    float dispersion;           // @group(Glass) @range(0, 5) Splits colors; 20 over the Abbe number
    float translucency;         // @group(Translucency) @range(0, 1) The fraction of diffuse light that comes from behind
    vec3 translucencyColor;     // @group(Translucency) @color Tints that light
};

// The sun or one lamp, at one point.
struct Light {
    vec3 direction;   // Toward it
    vec3 color;       // What reaches the point, with falloff and cone but no shadow
    float shadow;     // 1 in the open, 0 in shadow
    bool directional; // Whether it shines the same way everywhere
    bool sun;         // Whether it is the main light, which comes first
};

// @group(Surface) A white, opaque non-metal: what a surface function starts from.
Surface defaultSurface(Fragment f) {
    Surface s;
    s.color = vec3(1.0);
    s.alpha = 1.0;
    s.metallic = 0.0;
    s.roughness = 0.55;
    s.normal = f.normal;
    s.emission = vec3(0.0);
    s.occlusion = 1.0;
    s.ior = 1.5;
    s.specular = 1.0;
    s.specularColor = vec3(1.0);
    s.anisotropy = 0.0;
    s.anisotropyRotation = 0.0;
    s.tangent = f.tangent.xyz;
    s.clearcoat = 0.0;
    s.clearcoatRoughness = 0.0;
    s.clearcoatNormal = f.normal;
    s.sheenColor = vec3(0.0);
    s.sheenRoughness = 0.0;
    s.iridescence = 0.0;
    s.iridescenceIor = 1.3;
    s.iridescenceThickness = 400.0;
    s.transmission = 0.0;
    s.thickness = 0.0;
    s.attenuationColor = vec3(1.0);
    s.attenuationDistance = 0.0;
    s.dispersion = 0.0;
    s.translucency = 0.0;
    s.translucencyColor = vec3(1.0);
    return s;
}
