#include "core/dialects/shaderlab/Cursor.h"

namespace limn::unity {
namespace {

// Each in the order of Unity's enumeration.
const QStringList cullModes{"off|false", "front", "back|on|true"};
const QStringList blendFactors{"zero",
                               "one",
                               "dstcolor",
                               "srccolor",
                               "oneminusdstcolor",
                               "srcalpha",
                               "oneminussrccolor",
                               "dstalpha",
                               "oneminusdstalpha",
                               "srcalphasaturate",
                               "oneminussrcalpha"};
const QStringList blendOps{"add", "sub", "revsub", "min", "max"};
const QStringList stencilOps{"keep", "zero", "replace", "incrsat", "decrsat", "invert", "incrwrap", "decrwrap"};

void stencil(Cursor& in, State& state) {
    in.expect("{");
    while (!in.take("}")) {
        const int line = in.peek().line;
        QString key = in.name().toLower();
        if (key.endsWith("front") || key.endsWith("back")) {
            in.sources().warning(line, tr("stencil state for one side of a face is applied to both"));
            key.chop(key.endsWith("back") ? 4 : 5);
        }
        if (key == "comp")
            state[key] = in.comparison();
        else if (key == "pass" || key == "fail" || key == "zfail")
            state[key] = in.setting(stencilOps);
        else if (key == "ref" || key == "readmask" || key == "writemask")
            state[key] = in.setting();
        else
            throw SyntaxError{line, tr("there is no stencil setting '%1'").arg(key)};
    }
}

/// Takes a render target's number, if one comes before these words or a property. Only the first target is drawn, so
/// the state of any other goes to `ofOthers`.
State& stateOfTarget(Cursor& in, const QStringList& words, State& state, State& ofOthers) {
    const Token& after = in.peekNext();
    const bool namesTarget =
        in.peek().kind == Token::Kind::Number && (after.is("[") || words.contains(after.text, Qt::CaseInsensitive));
    return namesTarget && in.number() != 0 ? ofOthers : state;
}

void blendOp(Cursor& in, State& state) {
    state["op"] = state["opalpha"] = in.setting(blendOps);
    if (in.take(","))
        state["opalpha"] = in.setting(blendOps);
}

void blend(Cursor& in, State& state) {
    const bool off = in.take("off");
    state["source"] = state["sourcealpha"] = off ? Argument{{}, 1} : in.setting(blendFactors);
    state["target"] = state["targetalpha"] = off ? Argument() : in.setting(blendFactors);
    if (in.take(",")) {
        state["sourcealpha"] = in.setting(blendFactors);
        state["targetalpha"] = in.setting(blendFactors);
    }
}

Argument colorMask(Cursor& in) {
    if (!in.peek().isName())
        return in.setting();
    int mask = 0;
    for (const QChar letter : in.peek().text.toLower()) {
        if (!QString("abgr").contains(letter))
            in.fail(tr("letters of RGBA, or 0"));
        mask |= 1 << QString("abgr").indexOf(letter);
    }
    in.next({});
    return {{}, double(mask)};
}

/// Limn stands in for URP's packages, and for no other.
void packageRequirements(Cursor& in, PassSyntax& pass) {
    QString& pipeline = pass.tags["renderpipeline"];
    bool isMet = true;
    for (in.expect("{"); !in.take("}");) {
        const QString package = in.next("'}'").text;
        if (package.contains("render-pipelines.universal") && isMet) {
            pipeline = "universalpipeline";
        } else if (package.count('.') > 1 && package.size() > 1 && package[1].isLetter() &&
                   !package.contains("render-pipelines.core")) {
            isMet = false;
            pipeline = package.contains("high-definition") ? "hdrenderpipeline" : "of a package";
        }
    }
}

/// False if none comes next.
bool readStateCommand(Cursor& in, State& state) {
    State ofOthers;
    if (in.take("cull")) {
        state["cull"] = in.setting(cullModes);
    } else if (in.take("ztest")) {
        state["ztest"] = in.comparison();
    } else if (in.take("zwrite")) {
        state["zwrite"] = in.onOrOff();
    } else if (in.take("blend")) {
        blend(in, stateOfTarget(in, blendFactors + QStringList("off"), state, ofOthers));
    } else if (in.take("blendop")) {
        blendOp(in, stateOfTarget(in, blendOps, state, ofOthers));
    } else if (in.take("colormask")) {
        const Argument mask = colorMask(in);
        if (in.peek().kind != Token::Kind::Number || in.number() == 0)
            state["colormask"] = mask;
    } else if (in.take("offset")) {
        state["slope"] = in.setting();
        in.expect(",");
        state["units"] = in.setting();
    } else if (in.take("stencil")) {
        stencil(in, state);
    } else {
        return false;
    }
    return true;
}

} // namespace

void readCommand(Cursor& in, PassSyntax& pass) {
    const Token& first = in.peek();
    if (readStateCommand(in, pass.state))
        return;
    if (in.take("tags")) {
        for (in.expect("{"); !in.take("}"); in.take(",")) {
            const QString key = in.string().toLower();
            in.expect("=");
            const QString value = in.string();
            pass.tags[key] = value.toLower();
            pass.lightMode = key == "lightmode" ? value : pass.lightMode;
        }
    } else if (in.take("name")) {
        pass.name = in.string();
    } else if (in.take("packagerequirements")) {
        packageRequirements(in, pass);
    } else if (in.take("lod")) {
        in.number();
    } else if (in.take("fog") || in.take("bindchannels")) {
        in.skipBlock();
        if (in.taken(1).text.toLower() != "off")
            in.warnIgnored(first.line, first.text);
    } else if (in.at("alphatomask") || in.at("zclip") || in.at("conservative")) {
        const double usual = in.name().toLower() == "zclip" ? 1 : 0;
        if (const Argument value = in.onOrOff(); value.number != usual || !value.word.isEmpty())
            in.warnIgnored(first.line, first.text);
    } else if (in.at("glslprogram") || in.at("glslinclude")) {
        throw SyntaxError{first.line, tr("GLSLPROGRAM is not supported")};
    } else if (!in.take(";") && !readFixedFunctionCommand(in, pass.fixedFunction)) {
        in.fail(tr("a ShaderLab command"));
    }
}

} // namespace limn::unity
