#include "core/shader/Soundness.h"

#include "core/base/Diagnostic.h"
#include "core/base/Limits.h"

#include <utility>

namespace limn::shader {
namespace {

class CallCheck {
public:
    CallCheck(const Program& program, Faults& faults) : m_faults(faults) {
        for (const Statement& item : program.items) {
            if (item.function && !item.statements.empty())
                m_bodies[item.function.get()] = bodyOf(item);
            else if (!item.function)
                m_globals.push_back(bodyOf(item));
        }
        for (const Statement& item : program.items)
            if (const auto body = m_bodies.find(item.function.get()); body != m_bodies.end())
                inlinedSize(body->second, 0);
        for (Body& global : m_globals)
            inlinedSize(global, 0);
    }

private:
    struct Body {
        int line = 0;
        double size = 0;
        std::vector<const Expression*> calls; ///< Those not yet in its size.
        bool isOpen = false;
    };

    static Body bodyOf(const Statement& item) {
        Body body{item.place.line};
        forEachStatement(item, [&](const Statement&) { body.size += 1; });
        forEachExpression(item, [&](const Expression& each) {
            body.size += 1;
            if (each.function && each.function->origin == Origin::Own)
                body.calls.push_back(&each);
        });
        return body;
    }

    double inlinedSize(Body& body, int callers) {
        if (callers > limits::shaderNesting)
            m_faults.add(body.line, tr("this nests deeper than the limit of %1").arg(limits::shaderNesting));
        body.isOpen = true;
        for (const Expression* call : std::exchange(body.calls, {})) {
            const auto called = m_bodies.find(call->function.get());
            if (called == m_bodies.end())
                m_faults.add(call->place.line, tr("'%1' is declared, but has no body").arg(call->function->name));
            else if (called->second.isOpen)
                m_faults.add(call->place.line,
                             tr("'%1' calls itself, which a shader cannot").arg(call->function->name));
            else if (m_faults.empty())
                body.size += inlinedSize(called->second, callers + 1);
        }
        body.isOpen = false;
        if (body.size > limits::shaderOperations && m_faults.empty())
            m_faults.add(body.line,
                         tr("with its macros and calls written out, this is longer than the limit of %1 terms")
                             .arg(limits::shaderOperations));
        return body.size;
    }

    Faults& m_faults;
    std::unordered_map<const Function*, Body> m_bodies;
    std::vector<Body> m_globals;
};

} // namespace

void checkCalls(const Program& program, Faults& faults) {
    const CallCheck check(program, faults);
}

} // namespace limn::shader
