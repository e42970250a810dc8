#include "core/base/Library.h"
#include "core/shader/Preprocessor.h"
#include "core/shader/glsl/Glsl.h"
#include "tests/support/Checks.h"
#include "tests/support/Mutation.h"
#include "tests/support/Suite.h"

#include <QDirIterator>

using namespace limn;
using namespace limn::shader;

namespace {

/// Whether its children lie within it, in order.
bool isNested(const Node& node) {
    int next = node.begin;
    for (const Node& child : node.children)
        if (child.begin < std::exchange(next, child.end) || child.end < child.begin || !isNested(child))
            return false;
    return next <= node.end;
}

QString preprocessed(const QString& text) {
    std::vector<Token> tokens = tokenize(text);
    std::erase_if(tokens, [](const Token& token) { return token.isComment(); });
    Preprocessor preprocessor;
    Faults faults;
    preprocessor.run(
        tokens, [](Preprocessor&, Tokens, bool) { return false; }, faults);
    QStringList words;
    for (const Token& token : preprocessor.output)
        words << token.text;
    return faults.empty() ? words.join(' ') : QString("%1: %2").arg(faults.items()[0].line).arg(faults.items()[0].text);
}

} // namespace

/// From characters to a syntax tree, and the preprocessor on the way.
class ShaderSyntaxTest : public QObject {
    Q_OBJECT

private slots:
    void anyFileHasANestedTreeOverAllItsTokens() {
        QRandomGenerator random(24);
        int broken = 0;
        for (QDirIterator file(":/shaders", {"*.glsl"}, QDir::Files, QDirIterator::Subdirectories); file.hasNext();) {
            const QByteArray original = builtInText(file.next()).toUtf8();
            for (int round = 0; round < 12; ++round) {
                const QString text = round == 0 ? original : test::mutatedText(original, random);
                const FileSyntax syntax = parseFile(text, glsl::grammar());
                QVERIFY2(isNested(syntax.code.root), qPrintable(text));
                QCOMPARE(syntax.code.root.end, int(syntax.code.tokens.size()));
                broken += int(!syntax.faults.empty());
            }
        }
        QVERIFY(broken > 100);
    }

    void aSlipCostsOnlyItsStatement() {
        const FileSyntax syntax =
            parseFile("void a() {\n  float x = (1 +;\n  x = 2; // two\n}\nint b;", glsl::grammar());
        QCOMPARE(syntax.faults.items().size(), 1U);
        QCOMPARE(syntax.faults.items()[0].line, 2);
        const std::vector<Node>& items = syntax.code.root.children;
        QCOMPARE(syntax.print(items[0].find(Node::Kind::Block)->children.back()), "x = 2;");
        QCOMPARE(syntax.print(items[1]), "int b;");
    }

    void macrosAreThoseOfC_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("result");
        const auto row = [](const char* text, const char* result) { QTest::newRow(text) << text << result; };
        row("#define A B + A\n#define B A\nA", "A + A");
        row("#define F(x) (x * x)\nF(F(2)) F", "( ( 2 * 2 ) * ( 2 * 2 ) ) F");
        row("#define F(x) x\n#define G F\nG\n(1)", "1");
        row("#define N 2\n#define J(a, b) a##b\n#define K(a, b) J(a, b)\nJ(v, N) K(v, N) J(, x) J(+, =)", "vN v2 x +=");
        row("#define F (x) x\nF", "( x ) x");
        row("#define V(first, ...) f(__VA_ARGS__)\nV(1, 2, (3, 4))", "f ( 2 , ( 3 , 4 ) )");
        row("#define F(a) a\nF(\n#if 1\nx\n#else\ny\n#endif\n)", "x");
        row("#define A\n#define HAS defined(A)\n#if HAS && !defined B && 7 / 2 == 3 && (1 << 4) > 0xF\nyes\n#endif",
            "yes");
        row("#if 0\n#if 1 / 0\n#else\nno\n#endif\n#elif 1 || 1 / 0\nyes\n#else\nno\n#endif", "yes");
        row("#define A 1\nA\n#undef A\nA __LINE__", "1 A 4");
        row("\n#if 1", "2: this #if has no #endif");
        row("#else", "1: this #else belongs to no #if");
        row("#defien A", "1: there is no directive '#defien'. Did you mean 'define'?");
        row("#define F(a, b) a\n\nF(1)", "3: the macro 'F' takes 2 arguments, not 1");
        row("#define F(a) a\nF(1", "2: the '(' after 'F' is never closed");
        row("#error too  old", "1: too old");
    }

    void macrosAreThoseOfC() {
        QFETCH(QString, text);
        QTEST(preprocessed(text), "result");
    }
};

LIMN_TEST(ShaderSyntaxTest)
#include "ShaderSyntaxTest.moc"
