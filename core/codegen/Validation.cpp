#include "core/codegen/Validation.h"

#include "core/base/Files.h"
#include "core/base/Folders.h"
#include "core/base/Limits.h"
#include "core/base/Platform.h"
#include "core/codegen/DriverLog.h"
#include "core/codegen/GlslCheck.h"
#include "core/codegen/ShaderSource.h"

#include <QCryptographicHash>
#include <QDir>

namespace limn {
namespace {

struct Request {
    QByteArray bytes; ///< The stage, then its source.
    const Pass* pass;
};

std::vector<Request> requestsFor(const std::shared_ptr<const Effect>& effect, Features features = {}) {
    std::vector<Request> requests;
    for (int index = 0; index < int(effect->passes.size()); ++index) {
        const Pass& pass = effect->passes[index];
        if (pass.program) // its dialect has compiled it under limits of its own
            continue;
        Recipe recipe = recipeFor(effect, index);
        recipe.features |= features;
        // Code that an unset texture switches off would never reach the compiler.
        for (size_t parameter = 0; parameter < effect->parameters.size(); ++parameter)
            recipe.layers[0].values.textures.set(parameter,
                                                 effect->parameters[parameter].type == Parameter::Type::Texture);
        const ShaderSource source = composeShader(recipe, {});
        requests.push_back({char(GlslStage::Fragment) + source.fragment, &pass});
        if (!pass.vertexFunction.isEmpty())
            requests.push_back({char(GlslStage::Vertex) + source.vertex, &pass});
    }
    return requests;
}

QByteArray digestOf(const QByteArray& bytes) {
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex();
}

/// One for each effect file, so that editing leaves no trail.
QString verdictPath(const Effect& effect) {
    return cacheFolder("validated") + '/' + digestOf(effect.files.value(0).toUtf8());
}

QString logOf(const QByteArray& request) {
    Worker& worker = Worker::ofThisThread(glslValidation);
    if (const auto log = worker.ask(request) ? worker.readMessage() : std::nullopt)
        return QString::fromUtf8(*log);
    if (worker.failure() == Worker::Failure::NotStarted)
        return tr("cannot start the compiler");
    return tr("compiling this takes more than the limit of %1 s or %2 MiB")
        .arg(limits::shaderSeconds)
        .arg(limits::shaderCompilerBytes / limits::mebibyte);
}

Diagnostics firstErrors(const std::vector<Request>& requests, const Effect& effect) {
    for (const Request& request : requests)
        if (const QString log = logOf(request.bytes); !log.isEmpty())
            return parseDriverLog(log, effect, *request.pass);
    return {};
}

void answerValidation(const QByteArray& request, WorkerReply& reply) {
    allowProcessorTime(limits::shaderSeconds);
    allowMemory(limits::shaderCompilerBytes);
    reply.writeMessage(checkGlsl(GlslStage(request[0]), request.mid(1)));
}

} // namespace

const WorkerJob glslValidation{"validate-glsl", answerValidation};

Diagnostics validateFragments(const std::shared_ptr<const Effect>& effect, Features features) {
    std::vector<Request> requests = requestsFor(effect, features);
    std::erase_if(requests, [](const Request& request) { return request.bytes[0] != char(GlslStage::Fragment); });
    return firstErrors(requests, *effect);
}

Diagnostics validateEffect(const std::shared_ptr<const Effect>& effect) {
    const std::vector<Request> requests = requestsFor(effect);
    if (requests.empty())
        return {};
    QByteArray digest = LIMN_VERSION;
    for (const Request& request : requests)
        digest = digestOf(digest + request.bytes);
    Diagnostics ofCache; // without one, the work is only done again
    const QString verdict = verdictPath(*effect);
    if (readFile(verdict, digest.size(), ofCache) == digest)
        return {};
    Diagnostics errors = firstErrors(requests, *effect);
    if (errors.empty())
        writeFile(verdict, digest, ofCache);
    return errors;
}

} // namespace limn
