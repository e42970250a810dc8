#include "core/editing/MapSets.h"

#include "core/base/Files.h"
#include "core/base/Json.h"

#include <QDir>
#include <QJsonArray>
#include <QRegularExpression>

namespace limn {
namespace {

constexpr int alphaChannel = 3;

struct Convention {
    QStringList endings;
    std::map<QString, MapOptions> maps;
};

/// One way to take a file's name apart.
struct NameParts {
    QString path;
    QStringList stem;
    size_t convention = 0;
};

std::vector<Convention> conventionsWith(const QStringList& ownKinds) {
    Diagnostics none;
    const QJsonArray listed =
        readJson(":/resources/maps.json", none).value_or(JsonSource()).child("conventions").value.toArray();
    std::vector<Convention> conventions;
    for (const QJsonValue& json : listed) {
        Convention& convention = conventions.emplace_back(Convention{json["endings"].toString().split(' ')});
        for (const QString& kind : json["maps"].toObject().keys()) {
            MapValue map;
            decodeMap(json["maps"][kind], map);
            convention.maps[kind] = map.options;
        }
    }
    for (const QString& kind : ownKinds)
        conventions.push_back({{kind.toLower().remove('_')}, {{kind, {}}}});
    return conventions;
}

/// "Wood049_2K-JPG_NormalGL" gives wood049, 2k, jpg, normal, gl.
QStringList wordsOf(const QString& name) {
    static const QRegularExpression gap(R"([^\p{L}\p{N}]+|(?<=\p{Ll})(?=\p{Lu})|(?<=[\p{Lu}\d])(?=\p{Lu}\p{Ll}))");
    QStringList words = name.split(gap, Qt::SkipEmptyParts);
    for (QString& word : words)
        word = word.toLower();
    return words;
}

/// The longest ending first.
std::vector<NameParts> readingsOf(const QString& path, const std::vector<Convention>& conventions) {
    static const QRegularExpression filler(R"(\A(\d+(k|bit|px)?|png|jpg|map|tex|texture|srgb|raw|linear)\z)");
    const QFileInfo file(path);
    std::vector<NameParts> readings;
    for (QStringList words = wordsOf(file.completeBaseName()); !words.isEmpty(); words.removeLast()) {
        for (qsizetype start = 0; start < words.size(); ++start) {
            const QString ending = words.mid(start).join(QString());
            const QStringList stem = start > 0 ? words.first(start) : wordsOf(file.dir().dirName());
            for (size_t index = 0; index < conventions.size(); ++index)
                if (conventions[index].endings.contains(ending))
                    readings.push_back({path, stem, index});
        }
        if (!filler.match(words.last()).hasMatch())
            break;
    }
    return readings;
}

/// Less is better: by convention, then a file without loss, then the larger one.
auto rankOf(const NameParts& reading) {
    static const QStringList bestLast{"jpeg", "jpg", "tiff", "tif", "tga", "png"};
    const QFileInfo file(reading.path);
    return std::tuple(reading.convention, -bestLast.indexOf(file.suffix().toLower()), -file.size());
}

/// "Hero_Coat_Roughness" may be a coat's roughness or Hero's coat roughness: the stem that most files share decides.
std::vector<NameParts> likeliestReadings(const QStringList& images, const std::vector<Convention>& conventions) {
    std::vector<std::vector<NameParts>> all;
    QHash<QStringList, QSet<QString>> filesByStem;
    for (const QString& path : images)
        for (const NameParts& reading : all.emplace_back(readingsOf(path, conventions)))
            filesByStem[reading.stem] << path;
    std::vector<NameParts> chosen;
    for (const std::vector<NameParts>& readings : all) {
        const auto best = std::ranges::max_element(
            readings, {}, [&](const NameParts& each) { return filesByStem[each.stem].size(); });
        std::ranges::copy_if(readings, std::back_inserter(chosen),
                             [&](const NameParts& each) { return each.stem == best->stem; });
    }
    std::ranges::stable_sort(chosen, {}, rankOf);
    return chosen;
}

/// Puts the map's numbers where the shader reads them.
MapValue fitted(MapValue map, const Parameter& parameter) {
    if (map.options.channel >= 0 && map.options.channel == parameter.slot.channel) {
        map.options.channel = -1; // so the slots of a packed map share one texture
    } else if (map.options.channel < 0 && parameter.slot.channel == alphaChannel) {
        Diagnostics reportedWhenStaged;
        if (const auto image = loadImage(map.path.value_or(QString()), reportedWhenStaged); image && !image->hasAlpha)
            map.options.channel = 0;
    }
    return map;
}

void collectImages(const QString& path, int depth, QStringList& images) {
    constexpr qsizetype mostImages = 2000;
    if (!QFileInfo(path).isDir()) {
        if (fileKind(path) == FileKind::Image)
            images << path;
    } else if (depth > 0) {
        for (const QFileInfo& entry : QDir(path).entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot, QDir::Name))
            if (images.size() < mostImages)
                collectImages(entry.filePath(), depth - 1, images);
    }
}

} // namespace

bool MapSet::isFor(const QString& material) const {
    const QString name = wordsOf(material).join(QString());
    for (qsizetype start = 0; start < words.size(); ++start)
        if (words.mid(start).join(QString()) == name)
            return true;
    return false;
}

std::optional<MapValue> MapSet::mapFor(const Parameter& parameter) const {
    for (const QString& kind : parameter.slot.kinds)
        if (const auto found = maps.find(kind); found != maps.end())
            return fitted(found->second, parameter);
    return std::nullopt;
}

QStringList imagesIn(const QStringList& paths) {
    QStringList images;
    for (const QString& path : paths)
        collectImages(QDir::cleanPath(path), 2, images);
    images.removeDuplicates();
    return images;
}

std::vector<MapSet> findMapSets(const QStringList& images, const QStringList& ownKinds) {
    const std::vector<Convention> conventions = conventionsWith(ownKinds);
    std::vector<MapSet> sets;
    for (const NameParts& reading : likeliestReadings(images, conventions)) {
        const auto found = std::ranges::find(sets, reading.stem, &MapSet::words);
        MapSet& set = found != sets.end() ? *found : sets.emplace_back(MapSet{reading.stem});
        for (const auto& [kind, options] : conventions[reading.convention].maps)
            set.maps.insert({kind, {reading.path, options}});
    }
    std::ranges::stable_sort(sets, std::greater(), [](const MapSet& set) { return set.maps.size(); });
    return sets;
}

MapValue mapFromFile(const Parameter& parameter, const QString& path) {
    for (const MapSet& set : findMapSets({path}))
        if (auto map = set.mapFor(parameter))
            return *map;
    return fitted({path}, parameter);
}

QJsonValue neutralValue(const Parameter& map, const Parameter& multiplier, double alpha) {
    const double neutral = map.slot.neutral;
    return encodeValue(multiplier,
                       {glm::dvec3(neutral), multiplier.meaning == Parameter::Meaning::Color ? alpha : neutral});
}

} // namespace limn
