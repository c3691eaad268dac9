#include "tests/live/live_project.h"

#include "core/system/terraform.h"
#include "tests/support/files.h"

#include <QDirIterator>
#include <QProcessEnvironment>

namespace tfloupe::test {

void addLivePrograms() {
    QTest::addColumn<QString>("program");
    for (const char* program : {"terraform", "tofu"})
        QTest::newRow(program) << program;
}

void useLiveProgram() {
    QFETCH_GLOBAL(QString, program);
    if (!findProgram(program.toStdString())) {
        QVERIFY2(qgetenv("TFLOUPE_REQUIRE_LIVE") != "1", qPrintable(program + " is required, and is not on PATH"));
        QSKIP(qPrintable(program + " is not on PATH"));
    }
    for (const QString& name : QProcessEnvironment::systemEnvironment().keys())
        if (name.startsWith("TF_"))
            qunsetenv(qPrintable(name));
    // An empty mirror as the only source of providers: nothing can be downloaded.
    static const QTemporaryDir home;
    writeBytes(home.filePath("rc"),
               "provider_installation {\n  filesystem_mirror { path = \"" + home.path().toUtf8() + "\" }\n}\n");
    qputenv("TF_CLI_CONFIG_FILE", home.filePath("rc").toUtf8());
    qputenv("TFLOUPE_TERRAFORM", program.toUtf8());
}

QString LiveProject::path(const QString& name) const {
    return QDir::cleanPath(folder_.filePath("envs/prod/" + name));
}

void LiveProject::write(const QString& name, std::string_view text) const {
    writeBytes(path(name), QByteArray(text.data(), std::ssize(text)));
}

std::string LiveProject::run(std::vector<std::string> arguments) const {
    const std::string root = path().toStdString();
    const Invocation invocation = Terraform::find(root).value().invocation(root, std::move(arguments));
    const ProcessOutput output = runProcess(invocation).value();
    if (output.exitCode != 0)
        qFatal("%s failed:\n%s\n%s", invocation.commandLine().c_str(), output.err.c_str(),
               output.out.substr(0, 2000).c_str());
    return output.out;
}

void LiveProject::apply(std::vector<std::string> arguments) const {
    run({"init", "-no-color"});
    arguments.insert(arguments.begin(), {"apply", "-auto-approve", "-no-color"});
    run(std::move(arguments));
}

Bundle::Shared LiveProject::plan(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"plan", "-no-color", "-out=saved"});
    run(std::move(arguments));
    write("plan.json", run({"show", "-json", "saved"}));
    QFile::remove(path("saved"));
    return openBundle({.paths = {path("plan.json").toStdString()}}).value();
}

QMap<QString, QByteArray> LiveProject::snapshot() const {
    QMap<QString, QByteArray> files;
    QDirIterator walk(folder_.path(), QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot,
                      QDirIterator::Subdirectories);
    while (walk.hasNext()) {
        const QFileInfo file = walk.nextFileInfo();
        files[file.filePath()] = QByteArray::number(file.permissions().toInt()) + ' ' +
                                 QByteArray::number(file.lastModified().toMSecsSinceEpoch()) + ' ' +
                                 file.symLinkTarget().toUtf8() + (file.isFile() ? readBytes(file.filePath()) : "");
    }
    return files;
}

} // namespace tfloupe::test
