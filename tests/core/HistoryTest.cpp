#include "core/project/Document.h"
#include "core/project/Materials.h"
#include "core/project/ProjectFile.h"
#include "tests/support/Suite.h"

#include <QtTest>

#include <random>

using namespace limn;

namespace {

/// A group of objects with few names between them, which differ in keys that Limn does not know.
Project crowd(int count) {
    QJsonArray objects;
    for (int index = 0; index < count; ++index)
        objects << QJsonObject{
            {"name", QString("Box %1").arg(index % 3)}, {"note", index}, {"material", QJsonObject{{"note", index}}}};
    const QJsonObject root{{"limn", 1}, {"objects", QJsonArray{QJsonObject{{"name", "Group"}, {"children", objects}}}}};
    Diagnostics problems;
    return parseProject(QJsonDocument(root).toJson(), "/crowd.limn", problems).value();
}

void editAtRandom(Project& project, std::mt19937& random) {
    const auto below = [&](size_t count) { return std::ptrdiff_t(random() % count); };
    const std::vector<SceneObject*> all = objectsInOrder(project);
    const SceneObject& other = *all[below(all.size())];
    SceneObject& object = *all[below(3) == 0 ? 0 : below(all.size())];
    std::vector<SceneObject>& list = object.children;
    const std::function<void()> edits[] = {
        [&] { object.name += 'x'; },
        [&] { object.material = other.material; },
        [&] {
            list.insert(list.begin() + below(list.size() + 1), {other.source, other.name});
        },
        [&] { std::erase_if(list, [&](const SceneObject&) { return below(5) == 0; }); },
        [&] { std::shuffle(list.begin(), list.end(), random); },
        [&] { project.selection.insert(below(project.selection.size() + 1), other.name); },
        [&] { project.hidden = project.selection.mid(below(4)); },
        [&] {
            project.assignments.push_back({.node = other.name, .material = other.material.value_or(MaterialEntry())});
        },
        [&] { std::ranges::reverse(project.assignments); },
    };
    edits[below(std::size(edits))]();
    project.light.azimuth += 1;
}

} // namespace

class HistoryTest : public QObject {
    Q_OBJECT

private slots:
    void everyStepGivesBackTheSameFile() {
        for (unsigned seed = 0; seed < 5; ++seed) {
            std::mt19937 random(seed);
            Document document;
            document.reset(crowd(12), {});
            QByteArrayList files{formatProject(document.project(), {})};
            for (int step = 0; step < 30; ++step) {
                const Gesture gesture = newGesture();
                for (unsigned edits = 1 + random() % 3; edits > 0; --edits)
                    document.apply(
                        "Edit", [&](Project& project) { editAtRandom(project, random); }, gesture);
                files << formatProject(document.project(), {});
            }
            for (int jump = 0; jump < 20; ++jump) {
                const int index = int(random() % files.size());
                document.undoStack().setIndex(index);
                QCOMPARE(formatProject(document.project(), {}), files[index]);
            }
        }
    }

    void aStepHoldsOnlyWhatChanged() {
        const std::function<void(Project&)> edits[] = {
            [](Project& project) { project.selection << "Group"; },
            [](Project& project) { project.objects[0].name = "Renamed"; },
            [](Project& project) { project.objects[0].children[500].position.x = 1; },
            [](Project& project) { project.objects[0].children.erase(project.objects[0].children.begin()); },
            [](Project& project) { std::swap(project.objects[0].children[3], project.objects[0].children[901]); }};
        Document document;
        document.reset(crowd(1000), {});
        for (const auto& edit : edits)
            document.apply("Edit", edit);
        QCOMPARE(document.undoStack().count(), int(std::size(edits)));
        for (const int index : {5, 0}) {
            document.undoStack().setIndex(index);
            QVERIFY2(document.historyBytes() < 30 * sizeof(SceneObject), QByteArray::number(document.historyBytes()));
        }
    }

    void theOldestStepsGoBeyondACount() {
        Document document;
        for (int step = 1; step <= Document::mostSteps + 5; ++step)
            document.select({QString::number(step)});
        document.undoStack().setIndex(0);
        QCOMPARE(document.project().selection, QStringList{"5"});
    }

    void theOldestStepsGoBeyondASize() {
        constexpr size_t limit = 500 * sizeof(SceneObject);
        Document document(limit);
        document.reset(crowd(100), {});
        for (int step = 1; step <= 20; ++step) {
            document.apply("Move", [&](Project& project) {
                for (SceneObject* object : objectsInOrder(project))
                    object->position.x = step;
            });
            QVERIFY(document.historyBytes() <= limit);
        }
        const int kept = document.undoStack().count();
        QVERIFY(kept > 1 && kept < 5);
        document.undoStack().setIndex(0);
        QCOMPARE(document.project().objects[0].children[7].position.x, 20 - kept);
    }
};

LIMN_TEST(HistoryTest)
#include "HistoryTest.moc"
