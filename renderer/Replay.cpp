#include "renderer/FrameRun.h"
#include "renderer/Renderer.h"

namespace limn {
namespace {

struct QueryKind {
    static void create(GLuint* name) { glGenQueries(1, name); }
    static void destroy(GLuint* name) { glDeleteQueries(1, name); }
};

class GlReplay : public Replay {
public:
    GlReplay(Device& device, const FramePlan& plan) : m_device(device), m_plan(plan), m_run(device, plan) {}

    void run(const Step& step) override { m_run.run(step); }
    Diagnostics problems() const override { return m_run.problems(); }

    int samplesOf(const Step& step) override {
        GLint samples = 0;
        glBeginQuery(GL_SAMPLES_PASSED, m_query);
        m_run.run(step);
        glEndQuery(GL_SAMPLES_PASSED);
        glGetQueryObjectiv(m_query, GL_QUERY_RESULT, &samples);
        return samples;
    }

    std::vector<glm::vec4> read(int resource, const Region& texels) override {
        std::vector<glm::vec4> values(size_t(texels.size.x) * texels.size.y);
        m_device.attachments.readFrom(m_device.attachments.of(m_plan, resource));
        glReadPixels(texels.origin.x, texels.origin.y, texels.size.x, texels.size.y, GL_RGBA, GL_FLOAT, values.data());
        return values;
    }

private:
    Device& m_device;
    const FramePlan& m_plan;
    FrameRun m_run;
    GlName<QueryKind> m_query;
};

} // namespace

StartReplay Renderer::replays() {
    return [this](const FramePlan& plan) {
        m_device->uploads.allow(RenderOptions().uploadBytes);
        return std::make_unique<GlReplay>(*m_device, plan);
    };
}

} // namespace limn
