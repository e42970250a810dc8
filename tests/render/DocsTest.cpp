#include "core/base/Library.h"
#include "core/dialects/limn/ParameterHints.h"
#include "core/dialects/limn/PassKeys.h"
#include "core/dialects/limn/PragmaWords.h"
#include "core/effect/PassState.h"
#include "tests/render/Studio.h"
#include "tests/support/Suite.h"

#include <QtTest>

using namespace limn;
using namespace limn::test;

namespace {

QString textOf(const QString& path) {
    Diagnostics unread;
    const auto text = readShaderText(path, unread);
    if (!text)
        qFatal("%s", qPrintable(unread.toString()));
    return *text;
}

QString page(const QString& name) {
    return textOf(LIMN_SOURCE_DIR "/docs/" + name);
}

/// The first group of every match. `^` is the start of a line, and `.` crosses lines.
QStringList captures(const QString& text, const QString& pattern) {
    const QRegularExpression form(pattern,
                                  QRegularExpression::MultilineOption | QRegularExpression::DotMatchesEverythingOption);
    QStringList found;
    for (const QRegularExpressionMatch& match : form.globalMatch(text))
        found << match.captured(1);
    return found;
}

QStringList listingsOf(const QString& name) {
    return captures(page(name), "^```glsl\n(.*?)^```");
}

/// The text below the heading that holds `name` as code.
QString sectionOf(const QString& text, const QString& name) {
    return captures(text, "^###[^\n]*`" + QRegularExpression::escape(name) + "`(.*?)^#").value(0);
}

QString defaultOf(const Parameter& parameter) {
    if (parameter.type == Parameter::Type::Texture)
        return parameter.initialTexture.image ? "a gradient" : "no image";
    const QVariant value = encodeValue(parameter, parameter.initial).toVariant();
    return parameter.components() > 1 && parameter.meaning != Parameter::Meaning::Color
               ? "`[" + value.toStringList().join(", ") + "]`"
               : '`' + value.toString() + '`';
}

/// A parameter's row, up to its meaning.
QString rowOf(const Parameter& parameter) {
    QString range = parameter.choices.join(", ");
    if (parameter.range)
        range = QString("%1 to %2").arg(parameter.range->low).arg(parameter.range->high);
    if (parameter.meaning == Parameter::Meaning::Pixels)
        range += " px";
    return QString("| `%1` | %2 | %3 |").arg(parameter.name, defaultOf(parameter), range).simplified();
}

} // namespace

class DocsTest : public QObject {
    Q_OBJECT

    Studio m_studio;

    void useListing(const QString& listing) {
        const QString path = m_studio.writeEffect(listing.section('\n', 1).toUtf8());
        if (listing.contains("draw(surface)") || listing.contains("#pragma surface"))
            m_studio.project.objects[0].material = MaterialEntry{.effect = path};
        else
            m_studio.addEffect(path, {}, {"Ball"});
        const ParsedEffect& parsed = m_studio.assets.effect(path);
        QCOMPARE(parsed.diagnostics.toString(), QString());
        QCOMPARE(m_studio.renderer().check(parsed.effect).toString(), QString());
    }

private slots:
    void init() {
        m_studio.reset();
        m_studio.project.background = Color{{0.5, 0.5, 0.5, 1}};
        m_studio.project.camera = Camera{.position = {0, 1, 6}, .target = {0, 1, 0}, .orthographic = true, .height = 3};
        m_studio.add("Ball", "sphere", "#0000ff", {0, 1, 0}, glm::dvec3(2));
        m_studio.add("Wall", "sheet", "#004000", {1, 1, 2});
    }

    void listingsCompileAndDraw_data() {
        QTest::addColumn<QString>("listing");
        for (const char* name : {"effect-language.md", "materials.md", "writing-effects.md"}) {
            const QStringList listings = listingsOf(name);
            QVERIFY(!listings.isEmpty());
            for (int index = 0; index < listings.size(); ++index)
                QTest::addRow("%s %d", name, index + 1) << listings[index];
        }
    }

    void listingsCompileAndDraw() {
        QFETCH(const QString, listing);
        QVERIFY(listing.startsWith("#pragma effect 1\n"));
        const Picture before = m_studio.render();
        useListing(listing);
        QVERIFY(m_studio.render().differences(before, 16) > 100);
    }

    void tutorialEndsInPulsingDashes() {
        m_studio.project.objects.pop_back();
        const Picture before = m_studio.render();
        useListing(listingsOf("writing-effects.md").last());
        const Picture widest = m_studio.render();
        m_studio.still.seconds = 0.5;
        const Picture thinnest = m_studio.render();

        // The dashes fill 0.6 of a ring around the ball, which shrinks from 8 pixels to 0.4 of that.
        const auto dashes = [](double width) { return 0.6 * M_PI * width * (2 * Studio::pixelsPerUnit + width); };
        const auto area = [&](const Picture& picture) {
            return (picture.sum().r - before.sum().r) / (1 - before.at({0, 0}).r);
        };
        COMPARE_WITHIN(area(widest) / dashes(8), 1, 0.15);
        COMPARE_WITHIN(area(thinnest) / dashes(0.4 * 8), 1, 0.15);
    }

    void tablesListEveryParameter_data() {
        QTest::addColumn<QString>("id");
        for (const QString& id : builtInEffects() + builtInMaterials())
            QTest::newRow(qPrintable(id)) << id;
    }

    void tablesListEveryParameter() {
        QFETCH(const QString, id);
        const auto effect = m_studio.assets.effect(effectPath(id)).effect;
        QVERIFY(effect);
        std::map<QString, QStringList> rowsByHeading;
        for (const Parameter& parameter : effect->parameters) {
            const QString& file = parameter.initializer.file;
            const QString include = file.section("/include/", 1);
            rowsByHeading[include == "limn/model.glsl" ? defaultMaterial()
                          : include.isEmpty()          ? id
                                                       : include]
                << rowOf(parameter);
        }
        const QString text = page("effects.md");
        QVERIFY(sectionOf(text, id).contains("(images/" + id + ".png)"));
        for (const auto& [heading, rows] : rowsByHeading)
            QCOMPARE(captures(sectionOf(text, heading), "^(\\| `(?:[^|]*\\|){3})"), rows);
    }

    /// A row that `@when` disables must really have no effect.
    void disabledRowsChangeNothing() {
        int tried = 0;
        m_studio.project.light.panorama = "sunset";
        for (const QString& id : builtInEffects() + QStringList(defaultMaterial())) {
            const Look defaults = Look::withDefaults(m_studio.assets.effect(effectPath(id)).effect);
            QJsonObject values;
            for (const Parameter& parameter : defaults.effect->parameters)
                if (!parameter.dependencies.empty() && !holds({parameter.dependencies[0].on}, defaults))
                    values[parameter.name] = encodeValue(parameter, glm::dvec4(parameter.initial.x == 1 ? 0.0 : 1.0));
            if (values.isEmpty())
                continue;
            const auto drawn = [&](const QJsonObject& given) {
                m_studio.project.effects.clear();
                if (id == defaultMaterial())
                    m_studio.project.objects[0].material = MaterialEntry{.values = given};
                else
                    m_studio.addEffect(id, given);
                return m_studio.render();
            };
            QVERIFY2(drawn(values).differences(drawn({}), 1) == 0, qPrintable(id));
            tried += int(values.size());
        }
        QVERIFY(tried > 15);
    }

    void everyPresetIsListed() {
        QStringList listed = captures(page("effects.md").section("\n## Presets\n", 1), "`([a-z-]+)`");
        listed.sort();
        QCOMPARE(listed, QDir(":/resources/presets").entryList({"*.limnpreset"}).replaceInStrings(".limnpreset", ""));
    }

    void referenceHasEveryKeyAndHint() {
        const QString text = page("effect-language.md") + page("materials.md");
        for (const QString& key : pragmaKeys("pass") + pragmaKeys("surface"))
            QVERIFY2(text.contains("\n| `" + key + '('), qPrintable(key));
        for (const PassKey& key : passKeys()) {
            const QString row = captures(text, "^\\| `" + key.name + "\\(([^\n]*)").value(0);
            for (const QString& word : key.words)
                QVERIFY2(row.contains('`' + word + '`'), qPrintable(key.name + ' ' + word));
        }
        for (const QString& hint : hintNames())
            QVERIFY2(text.contains("\n| `@" + hint), qPrintable(hint));
    }

    void referenceHasEveryFunction() {
        const QString call = "\\w+ ((?!limn)\\w+)\\(";
        QStringList declared;
        for (const char* file : {"engine/interface", "include/limn/noise", "include/limn/surface"})
            declared += captures(textOf(QString(":/shaders/%1.glsl").arg(file)), '^' + call);
        QStringList listed = captures(page("effect-language.md"), "^\\| `" + call);
        declared.removeDuplicates();
        declared.sort();
        listed.sort();
        QCOMPARE(listed, declared);
    }

    void referenceHasEveryMember_data() {
        QTest::addColumn<QString>("declaration");
        QTest::newRow("Fragment") << "struct Fragment";
        QTest::newRow("Vertex") << "struct Vertex";
        QTest::newRow("Silhouette") << "struct Silhouette";
        QTest::newRow("limn") << "struct LimnValues";
        QTest::newRow("Surface") << "struct Surface";
        QTest::newRow("Light") << "struct Light";
    }

    void referenceHasEveryMember() {
        QFETCH(const QString, declaration);
        QString code = textOf(enginePath("types.glsl")) + textOf(enginePath("surface/types.glsl"));
        code.remove(QRegularExpression("/{2}.*"));
        QStringList declared = captures(captures(code, declaration + " \\{(.*?)\\}").value(0), "\\w+ (\\w+);");
        const QString section = sectionOf(page("effect-language.md") + page("materials.md"), QTest::currentDataTag());
        QStringList listed = captures(captures(section, "^\\|([^|]*)").join(' '), "`(\\w+)`");
        QVERIFY(!declared.isEmpty());
        declared.sort();
        listed.sort();
        QCOMPARE(listed, declared);
    }

    void picturesExist() {
        const QString text = page("effects.md") + page("writing-effects.md");
        const QStringList pictures = captures(text, "\\]\\((images/[^)]+)\\)");
        QVERIFY(!pictures.isEmpty());
        for (const QString& picture : pictures)
            QVERIFY2(!QImage(LIMN_SOURCE_DIR "/docs/" + picture).isNull(), qPrintable(picture));
    }
};

LIMN_TEST(DocsTest)
#include "DocsTest.moc"
