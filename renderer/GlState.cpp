#include "renderer/GlState.h"

#include "renderer/Gl.h"

namespace limn {
namespace {

GLenum toGl(Compare compare) {
    return GL_NEVER + GLenum(compare);
}

GLenum toGl(BlendFactor factor) {
    constexpr GLenum factors[] = {GL_ZERO,
                                  GL_ONE,
                                  GL_SRC_COLOR,
                                  GL_ONE_MINUS_SRC_COLOR,
                                  GL_SRC_ALPHA,
                                  GL_ONE_MINUS_SRC_ALPHA,
                                  GL_DST_COLOR,
                                  GL_ONE_MINUS_DST_COLOR,
                                  GL_DST_ALPHA,
                                  GL_ONE_MINUS_DST_ALPHA,
                                  GL_SRC_ALPHA_SATURATE};
    return factors[int(factor)];
}

GLenum toGl(BlendOp op) {
    constexpr GLenum ops[] = {GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX};
    return ops[int(op)];
}

GLenum toGl(StencilOp op) {
    constexpr GLenum ops[] = {GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP};
    return ops[int(op)];
}

void enable(GLenum capability, bool on) {
    (on ? glEnable : glDisable)(capability);
}

} // namespace

void applyState(const RenderState& state, bool mirrored) {
    glFrontFace(mirrored ? GL_CW : GL_CCW);
    enable(GL_CULL_FACE, state.cull != Cull::None);
    glCullFace(state.cull == Cull::Front ? GL_FRONT : GL_BACK);

    enable(GL_DEPTH_TEST, state.depthTest != Compare::Always || state.depthWrite);
    glDepthFunc(toGl(state.depthTest));
    glDepthMask(GLboolean(state.depthWrite));
    enable(GL_POLYGON_OFFSET_FILL, state.slopeBias != 0 || state.depthBias != 0);
    glPolygonOffset(state.slopeBias, state.depthBias);

    const auto& [color, alpha] = state.blend;
    (state.blend != Blend() ? glEnablei : glDisablei)(GL_BLEND, 0);
    glBlendFuncSeparate(toGl(color.source), toGl(color.target), toGl(alpha.source), toGl(alpha.target));
    glBlendEquationSeparate(toGl(color.op), toGl(alpha.op));
    glColorMaski(0, state.colorMask & 1, state.colorMask >> 1 & 1, state.colorMask >> 2 & 1, state.colorMask >> 3 & 1);

    const Stencil& stencil = state.stencil;
    enable(GL_STENCIL_TEST, stencil != Stencil());
    glStencilFunc(toGl(stencil.compare), stencil.reference, stencil.readMask);
    glStencilMask(stencil.writeMask);
    glStencilOp(toGl(stencil.fail), toGl(stencil.depthFail), toGl(stencil.pass));
}

} // namespace limn
