#include "tests/support/files.h"

#include "core/value/json.h"

#include <QDir>
#include <QFile>
#include <QProcess>

#include <filesystem>

namespace tfloupe::test {

QString dataPath(const QString& name) {
    return QStringLiteral(TFLOUPE_SOURCE_DIR "/tests/data/") + name;
}

QByteArray readBytes(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        qFatal("Cannot read %s", qPrintable(path));
    return file.readAll();
}

void writeBytes(const QString& path, const QByteArray& bytes) {
    QDir().mkpath(QFileInfo(path).path());
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
        qFatal("Cannot write %s", qPrintable(path));
}

void copyFolder(const QString& from, const QString& to) {
    QDir().mkpath(to);
    std::filesystem::copy(from.toStdString(), to.toStdString(), std::filesystem::copy_options::recursive);
}

Value json(std::string_view text) {
    const Result<Value> value = parseJson(text);
    if (!value)
        qFatal("Not JSON: %s", std::string(text.substr(0, 200)).c_str());
    return *value;
}

CliRun runCli(const QStringList& arguments, const QByteArray& input) {
    QProcess process;
    process.start(QStringLiteral(TFLOUPE_BIN_DIR "/tfloupe-cli"), arguments);
    process.write(input);
    process.closeWriteChannel();
    const bool exited = process.waitForFinished(600'000) && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

} // namespace tfloupe::test
