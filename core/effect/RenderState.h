#pragma once

#include <QtGlobal>

namespace limn {

enum class Cull : quint8 { None, Back, Front };
enum class Compare : quint8 { Never, Less, Equal, LessEqual, Greater, NotEqual, GreaterEqual, Always };
enum class BlendOp : quint8 { Add, Subtract, ReverseSubtract, Min, Max };
enum class StencilOp : quint8 { Keep, Zero, Replace, Increment, Decrement, Invert, IncrementWrap, DecrementWrap };
enum class BlendFactor : quint8 {
    Zero,
    One,
    SourceColor,
    OneMinusSourceColor,
    SourceAlpha,
    OneMinusSourceAlpha,
    TargetColor,
    OneMinusTargetColor,
    TargetAlpha,
    OneMinusTargetAlpha,
    SourceAlphaSaturate
};

struct BlendEquation {
    BlendFactor source = BlendFactor::One;
    BlendFactor target = BlendFactor::Zero;
    BlendOp op = BlendOp::Add;

    bool operator==(const BlendEquation&) const = default;
};

/// The image holds premultiplied color, and its alpha is coverage. The default replaces both.
struct Blend {
    BlendEquation color;
    BlendEquation alpha;

    static Blend over() {
        return {{BlendFactor::SourceAlpha, BlendFactor::OneMinusSourceAlpha},
                {BlendFactor::One, BlendFactor::OneMinusSourceAlpha}};
    }
    bool operator==(const Blend&) const = default;
};

struct Stencil {
    Compare compare = Compare::Always;
    quint8 reference = 0;
    quint8 readMask = 0xff;
    quint8 writeMask = 0xff;
    StencilOp pass = StencilOp::Keep;
    StencilOp fail = StencilOp::Keep;
    StencilOp depthFail = StencilOp::Keep;

    bool operator==(const Stencil&) const = default;
};

/// The whole fixed-function state of a draw, applied whole.
struct RenderState {
    Cull cull = Cull::None;
    Compare depthTest = Compare::Always;
    bool depthWrite = false;
    float slopeBias = 0; ///< As glPolygonOffset takes them: below 0 is toward the eye.
    float depthBias = 0;
    quint8 colorMask = 0xf; ///< Red is bit 0, alpha bit 3.
    Blend blend;
    Stencil stencil;

    bool usesDepthBuffer() const { return depthTest != Compare::Always || depthWrite || stencil != Stencil(); }
    bool operator==(const RenderState&) const = default;
};

} // namespace limn
