#include "tests/support/Mutation.h"

#include <QJsonArray>
#include <QJsonObject>

namespace limn::test {

QByteArray mutatedText(QByteArray text, QRandomGenerator& random) {
    static const QByteArrayList strays =
        QByteArray("( ) { } [ ] , ; : = # @ \" \\ /* // \n \r - . 0 1e999 null").split(' ');
    for (int slips = random.bounded(1, 4); slips > 0 && !text.isEmpty(); --slips) {
        const auto place = [&] { return random.bounded(int(text.size())); };
        const int at = place();
        const int length = random.bounded(1, 24);
        if (const int kind = random.bounded(16); kind < 5)
            text.remove(at, length);
        else if (kind < 10)
            text.insert(at, strays[random.bounded(int(strays.size()))]);
        else if (kind < 13)
            text.insert(at, text.mid(place(), length));
        else if (kind < 15)
            text[at] = char(random.bounded(256));
        else
            text.truncate(at);
    }
    return text;
}

QJsonValue mutatedJson(const QJsonValue& value, QRandomGenerator& random) {
    static const QJsonArray strays{QJsonValue::Null,
                                   true,
                                   0,
                                   -1,
                                   0.5,
                                   1e300,
                                   2147483648.0,
                                   "",
                                   "/",
                                   "selection",
                                   "cube",
                                   "gone.glsl",
                                   "gone.png",
                                   "#12345678",
                                   QJsonArray(),
                                   QJsonArray{0, 0, 0},
                                   QJsonArray{"x", 1},
                                   QJsonObject(),
                                   QJsonObject{{"x", 1}},
                                   QJsonValue(QJsonArray{QJsonObject(), QJsonObject{{"x", 1}}})};
    const bool descends = random.bounded(8) > 0;
    if (QJsonObject object = value.toObject(); descends && !object.isEmpty()) {
        const QString key = object.keys().at(random.bounded(int(object.size())));
        object.insert(key, random.bounded(10) == 0 ? QJsonValue::Undefined : mutatedJson(object.value(key), random));
        return object;
    }
    if (QJsonArray array = value.toArray(); descends && !array.isEmpty()) {
        const int index = random.bounded(int(array.size()));
        array[index] = mutatedJson(array.at(index), random);
        return array;
    }
    return strays[random.bounded(int(strays.size()))];
}

} // namespace limn::test
