#pragma once

#include "core/value/value.h"

#include <QByteArray>
#include <QString>
#include <QStringList>

namespace tfloupe::test {

/// The absolute path of a file or folder under tests/data.
QString dataPath(const QString& name);
QByteArray readBytes(const QString& path);
/// Creates the folders above `path` too.
void writeBytes(const QString& path, const QByteArray& bytes);
void copyFolder(const QString& from, const QString& to);

/// JSON that the test knows to be sound.
Value json(std::string_view text);

struct CliRun {
    int exitCode = -1;
    QByteArray out;
    QByteArray err;

    Value json() const { return test::json(out.toStdString()); }
};
CliRun runCli(const QStringList& arguments, const QByteArray& input = {});

} // namespace tfloupe::test
