#include "core/base/Image.h"
#include "core/formats/ModelLoader.h"
#include "tests/support/Checks.h"
#include "tests/support/Folder.h"
#include "tests/support/Suite.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfMultiPartOutputFile.h>
#include <ImfOutputPart.h>
#include <ImfPartType.h>
#include <ImfRgbaFile.h>

#include <deque>

using namespace limn;
using namespace limn::test;

namespace {

constexpr int side = 8;

QByteArray noise(qsizetype size) {
    QRandomGenerator random(1);
    QByteArray bytes;
    while (bytes.size() < size)
        bytes += char(random.bounded(16, 128));
    return bytes;
}

QByteArray writtenByQt(const char* format, QImage::Format pixels = QImage::Format_RGB888) {
    const QByteArray bytes = noise(qsizetype(side) * side * 3);
    QBuffer buffer;
    QImage(reinterpret_cast<const uchar*>(bytes.data()), side, side, QImage::Format_RGB888)
        .convertToFormat(pixels)
        .save(&buffer, format);
    return buffer.data();
}

QByteArray tga(bool packed) {
    const QByteArray header =
        QByteArray::fromHex(packed ? "00000a000000000000000000080008001800" : "000002000000000000000000080008001800");
    return header +
           (packed ? ('\x83' + noise(3) + '\x03' + noise(12)).repeated(side) : noise(qsizetype(side) * side * 3));
}

QByteArray hdr(bool packed) {
    const QByteArray row =
        packed ? QByteArray::fromHex("02020008") + ('\x08' + noise(side)).repeated(4) : noise(qsizetype(side) * 4);
    return "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 8 +X 8\n" + row.repeated(side);
}

/// Each pixel is a code of its own, and the table is cleared before it grows.
QByteArray gif() {
    QByteArray codes;
    for (const char index : noise(qsizetype(side) * side))
        codes += QByteArray("\x80") + index;
    return "GIF89a" + QByteArray::fromHex("08000800860000") + noise(384) +
           QByteArray::fromHex("2c00000000080008000007") + char(codes.size() + 1) + codes +
           QByteArray::fromHex("81003b");
}

QByteArray psd() {
    return "8BPS" + QByteArray::fromHex("00010000000000000003000000080000000800080003") + QByteArray(14, 0) +
           noise(qsizetype(side) * side * 3);
}

/// One pixel. Each channel holds its place in the list, from 1. A `|` starts another part.
QByteArray exr(const QString& channels) {
    const Folder folder;
    const QStringList parts = channels.split(" | ");
    std::deque<float> values;
    std::vector<Imf::Header> headers(parts.size(), Imf::Header(1, 1));
    std::vector<Imf::FrameBuffer> buffers(parts.size());
    for (int part = 0; part < parts.size(); ++part) {
        headers[part].setName(std::to_string(part));
        headers[part].setType(Imf::SCANLINEIMAGE);
        for (const QString& name : parts[part].split(' ')) {
            auto* value = reinterpret_cast<char*>(&values.emplace_back(float(values.size() + 1)));
            headers[part].channels().insert(name.toStdString(), Imf::Channel(Imf::FLOAT));
            buffers[part].insert(name.toStdString(), Imf::Slice(Imf::FLOAT, value, 4, 4));
        }
    }
    {
        Imf::MultiPartOutputFile file(qPrintable(folder.path("a.exr")), headers.data(), int(headers.size()));
        for (int part = 0; part < parts.size(); ++part) {
            Imf::OutputPart output(file, part);
            output.setFrameBuffer(buffers[part]);
            output.writePixels(1);
        }
    }
    return folder.read("a.exr");
}

void addFormats() {
    QTest::addColumn<QByteArray>("whole");
    for (const char* format : {"png", "jpeg", "bmp", "tiff", "webp", "ppm"})
        QTest::newRow(format) << writtenByQt(format);
    QTest::newRow("bmp with a palette") << writtenByQt("bmp", QImage::Format_Indexed8);
    QTest::newRow("bmp of one bit") << writtenByQt("bmp", QImage::Format_Mono);
    QTest::newRow("tga") << tga(false);
    QTest::newRow("tga with runs") << tga(true);
    QTest::newRow("hdr") << hdr(false);
    QTest::newRow("hdr with runs") << hdr(true);
    QTest::newRow("gif") << gif();
    QTest::newRow("psd") << psd();
    QTest::newRow("exr") << exr("R G B");
}

} // namespace

class ImageDecodingTest : public QObject {
    Q_OBJECT

private slots:
    void aCutImageIsWholeOrGetsAMessage_data() { addFormats(); }

    /// A file may end in bytes that hold no pixel.
    void aCutImageIsWholeOrGetsAMessage() {
        QFETCH(const QByteArray, whole);
        Diagnostics ofWhole;
        const auto image = decodeImage(whole, "whole", ofWhole);
        VERIFY_SILENT(ofWhole);
        for (qsizetype length = 0; length < whole.size(); ++length) {
            Diagnostics said;
            const auto cut = decodeImage(whole.left(length), "cut", said);
            QVERIFY2(cut ? cut->pixels == image->pixels : said.toString().startsWith("cut: warning: the image is"),
                     qPrintable(QString("%1 of %2 bytes: %3").arg(length).arg(whole.size()).arg(said.toString())));
        }
    }

    void aDamagedImageLeavesTheNextAlone_data() { addFormats(); }

    void aDamagedImageLeavesTheNextAlone() {
        QFETCH(const QByteArray, whole);
        QRandomGenerator random(5);
        for (int round = 0; round < 12; ++round) {
            QByteArray bytes = whole;
            bytes[random.bounded(bytes.size())] = char(random.bounded(4));
            Diagnostics said;
            const bool decoded = decodeImage(bytes, "damaged", said) != nullptr;
            QCOMPARE(decoded, said.empty());
        }
        Diagnostics said;
        QVERIFY(decodeImage(whole, "whole", said));
    }

    void aHalfWrittenFileIsCalledCutOff() {
        // Some programs give a file its whole length first.
        for (const QByteArray& whole : {hdr(true), writtenByQt("jpeg")}) {
            Diagnostics said;
            QVERIFY(!decodeImage(whole.chopped(20) + QByteArray(20, 0), "half", said));
            VERIFY_SAYS(said, "the image is cut off");
        }
    }

    void anExrIsReadFromItsColorLayer_data() {
        QTest::addColumn<QString>("wanted");
        QTest::newRow("ViewLayer.Combined.R ViewLayer.Combined.G ViewLayer.Combined.B") << "1.000, 2.000, 3.000";
        QTest::newRow("L.AO.R L.AO.G L.AO.B L.Combined.R L.Combined.G L.Combined.B") << "4.000, 5.000, 6.000";
        QTest::newRow("A.Combined.R Composite.Combined.G") << "0.000, 2.000, 0.000";
        QTest::newRow("Normal.X Normal.Y Normal.Z diffuse.B") << "0.000, 0.000, 4.000";
        QTest::newRow("L.Combined.R G") << "0.000, 2.000, 0.000";
        QTest::newRow("depth.Z mist.Y") << "2.000, 2.000, 2.000";
        QTest::newRow("L.Depth.Z | L.AO.R | L.Combined.R L.Combined.G L.Combined.B") << "3.000, 4.000, 5.000";
        QTest::newRow("Z rgba.red rgba.green rgba.blue") << "2.000, 3.000, 4.000";
        QTest::newRow("depth.Z Normal.X Normal.Y Normal.Z") << "2.000, 3.000, 4.000";
        QTest::newRow("Image.V") << "1.000, 1.000, 1.000";
        QTest::newRow("A") << "1.000, 1.000, 1.000";
        QTest::newRow("U V") << "a: warning: the image has no layer of colors, vectors or single numbers";
    }

    void anExrIsReadFromItsColorLayer() {
        QFETCH(const QString, wanted);
        Diagnostics said;
        const auto image = decodeImage(exr(QTest::currentDataTag()), "a", said);
        QCOMPARE(image ? rounded(*reinterpret_cast<const glm::vec3*>(image->pixels.constBits())) : said.toString(),
                 wanted);
    }

    void anExrOfBrightnessAndChromaKeepsItsColor() {
        const Folder folder;
        const std::vector<Imf::Rgba> orange(size_t(side) * side, {1, 0.5, 0.25});
        {
            Imf::RgbaOutputFile file(qPrintable(folder.path("a.exr")), side, side, Imf::WRITE_YC);
            file.setFrameBuffer(orange.data(), 1, side);
            file.writePixels(side);
        }
        Diagnostics said;
        const auto image = loadImage(folder.path("a.exr"), said);
        VERIFY_SILENT(said);
        const glm::vec3 color = *reinterpret_cast<const glm::vec3*>(image->pixels.constBits());
        QVERIFY2(glm::distance(color, {1, 0.5, 0.25}) < 0.02F, qPrintable(rounded(color)));
    }

    void aCutJpegWithAnEndMarkIsStillCutOff() {
        Diagnostics said;
        QVERIFY(!decodeImage(writtenByQt("jpeg").chopped(20) + QByteArray::fromHex("ffd9"), "cut", said));
        VERIFY_SAYS(said, "the image is cut off");
    }

    void pixelsThatABmpSkipsHaveItsFirstColor() {
        // 64 by 64 in runs of 8 bits, with a palette of red and blue. It ends before its first pixel.
        const QByteArray bmp =
            QByteArray::fromHex("424d 40000000 00000000 3e000000 28000000 40000000 40000000 0100 0800"
                                "01000000 02000000 00000000 00000000 02000000 00000000"
                                "0000ff00 ff000000 0001");
        Diagnostics said;
        QVERIFY(decodeImage(writtenByQt("png"), "before", said));
        const auto image = decodeImage(bmp, "a.bmp", said);
        VERIFY_SILENT(said);
        QImage red(64, 64, QImage::Format_RGBA8888);
        red.fill(Qt::red);
        QCOMPARE(image->pixels, red);
    }

    void anSvgMayHoldText() {
        Diagnostics said;
        const auto image = decodeImage("<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'>"
                                       "<text y='8'>A</text><rect width='8' height='8' fill='red'/></svg>",
                                       "a.svg", said);
        VERIFY_SILENT(said);
        QCOMPARE(image->pixels.pixelColor(4, 4), QColor(Qt::red));
    }

    void aModelsCutTextureIsNamedAndItsOthersLoad() {
        const Folder folder;
        folder.write("cut.hdr", hdr(true).chopped(30));
        folder.write("whole.tga", tga(false));
        folder.write("a.mtl", "newmtl m\nmap_Kd cut.hdr\nmap_Ke whole.tga\n");
        WorkControl control;
        const LoadedModel loaded = loadModel(
            folder.write("a.obj", "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n"),
            control);
        QCOMPARE(loaded.diagnostics.toString(), folder.path("cut.hdr") + ": warning: the image is cut off");
        QCOMPARE(loaded.soundFiles,
                 QStringList({folder.path("a.obj"), folder.path("a.mtl"), folder.path("whole.tga")}));
    }
};

LIMN_TEST(ImageDecodingTest)
#include "ImageDecodingTest.moc"
